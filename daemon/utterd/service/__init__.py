"""Starting and stopping the daemon."""
