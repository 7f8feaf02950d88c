# Makes this repository one that Home Assistant's app store can add. config.yaml is the app.
name: utterd
