"""A GTK text editor for Orca to read. Its arguments are a text, and a file for caret positions."""

import sys

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402


def main(text, caret_file):
    view = Gtk.TextView(wrap_mode=Gtk.WrapMode.WORD)
    buffer = view.get_buffer()
    buffer.set_text(text)
    with open(caret_file, "w", buffering=1) as carets:  # noqa: PTH123
        buffer.connect(
            "notify::cursor-position", lambda *_: print(buffer.props.cursor_position, file=carets)
        )
        buffer.place_cursor(buffer.get_start_iter())
        window = Gtk.Window(title="Notes", default_width=1000, default_height=600)
        window.add(view)
        window.show_all()
        Gtk.main()


main(*sys.argv[1:])
