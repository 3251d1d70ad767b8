"""Bounced light, which both back ends and the probe share. settings.py has what users give."""
