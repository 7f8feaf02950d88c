"""The OpenAI speech API, health, metrics and the page. Imported only when HTTP is turned on."""
