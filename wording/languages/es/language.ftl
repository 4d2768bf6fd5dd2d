### Spanish. This translation is model-made and unreviewed.
### The English files have the comments for translators, and docs/languages.md has the glossary.

language-name = Español
language-locale = es-ES
language-direction = ltr
