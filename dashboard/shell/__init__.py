"""The script that Streamlit runs, and what surrounds every page.

It has a folder of its own, since Streamlit would run the files of a `pages` folder beside it.
"""
