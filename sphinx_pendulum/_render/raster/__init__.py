"""Pictures of pixels: the PNG and the video. They need the extra ``video``."""
