"""A scene's map: what is stored of it, where its zones go, and how one member sees it."""
