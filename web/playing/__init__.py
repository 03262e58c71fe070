"""Playing: starting a game, and each seat's live sheets. The pages send their actions to the API."""
