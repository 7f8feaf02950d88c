"""`sd_utterd`, an output module for speech-dispatcher."""
