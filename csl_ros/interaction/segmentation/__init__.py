"""From streams of utterances and scenes to lessons."""
