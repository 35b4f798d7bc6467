"""The pages that anybody in the hall can open."""
