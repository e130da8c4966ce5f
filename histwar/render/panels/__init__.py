"""The words beside a map, as HTML. The notebooks and the lesson file show the same."""
