"""The OpenAPI schema. drf-spectacular reads the views, and `finishing` does the rest."""
