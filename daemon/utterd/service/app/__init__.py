"""Running as Home Assistant's app. `start` tells the order of things."""
