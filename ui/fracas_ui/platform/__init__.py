"""What depends on the machine: Qt's libraries, settings, fonts, themes and printing."""
