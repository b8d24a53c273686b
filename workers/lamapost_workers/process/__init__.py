"""What every lamapost process needs: its settings, its logs, starting and stopping."""
