from config.schema.finishing import finish as add_shapes

__all__ = ["add_shapes"]
