<?xml version="1.0" encoding="utf-8"?>
<!-- This translation is model-made and unreviewed. -->
<resources>
    <string name="tile">Pausar lo que compartes</string>
</resources>
