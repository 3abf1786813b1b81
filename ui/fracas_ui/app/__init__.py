"""The main window, its workspace and its menus."""
