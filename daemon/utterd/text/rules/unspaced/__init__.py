"""The rules for Japanese and Mandarin. No other language loads them."""
