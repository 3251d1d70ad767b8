"""Packs: folders or zips of ordered levels, with their pictures and proofs. The campaign is one."""

from bamf.packs.pack import Pack, campaign, open_pack

__all__ = ["Pack", "campaign", "open_pack"]
