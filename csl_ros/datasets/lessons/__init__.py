"""Generated lessons: tabletop scenes with descriptions and commands that are true of them."""

from csl_ros.datasets.lessons.generator import KINDS, generate_lessons
from csl_ros.datasets.lessons.wording import languages

__all__ = ["KINDS", "generate_lessons", "languages"]
