"""One search over a campaign, limited to what the searcher may see."""
