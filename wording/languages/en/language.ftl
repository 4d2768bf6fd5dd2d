### About this language. Each value is plain text on one line.

# What the language's own speakers call it.
language-name = English
# The locale whose dates, lists and numbers are used when the system is set to another language.
language-locale = en-GB
# ltr or rtl.
language-direction = ltr
