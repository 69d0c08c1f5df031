"""The dialog-nlu command."""
