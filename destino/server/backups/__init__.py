"""The whole installation in one file: the rows of every table, and the migrations that shaped them.

It is not made by pg_dump, which a computer with an outside database may lack, and which refuses a server
newer than itself. Rows as text need no program, and go into any version of Postgres.
"""
