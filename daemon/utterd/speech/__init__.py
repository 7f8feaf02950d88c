"""The one pipeline: a request in, audio and marks out. `pipeline` has the overview."""
