"""D-Bus on the user's bus: Spiel's provider interface, and our own for scripts."""

BUS_NAME = "org.utterd.Speech.Provider"
OBJECT_PATH = "/org/utterd/Speech/Provider"
