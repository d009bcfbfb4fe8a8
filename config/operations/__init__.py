"""What an operator needs: health, metrics, request logs and backups."""
