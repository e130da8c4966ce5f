"""What leaves the screen: pictures, animations, handouts and layers for a GIS."""
