"""Campaigns that each version makes with its own code, so they use only names that every version has."""
