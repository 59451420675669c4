"""The one masking step: names, addresses, dates of birth and identifying numbers, in Japanese and English."""

from dialog_topic.language.personal_data.masking import Masking, mask, mask_dialogue, mask_speaker, stand_in
from dialog_topic.language.personal_data.spans import MASK

__all__ = ["MASK", "Masking", "mask", "mask_dialogue", "mask_speaker", "stand_in"]
