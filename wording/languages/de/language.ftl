### German. This translation is model-made and unreviewed.
### The English files have the comments for translators, and docs/languages.md has the glossary.

language-name = Deutsch
language-locale = de-DE
language-direction = ltr
