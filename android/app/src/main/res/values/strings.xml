<?xml version="1.0" encoding="utf-8"?>
<!-- Only what the system reads from the manifest is here. All other text is in wording/languages/*/hosts.ftl. -->
<resources>
    <string name="name" translatable="false">Thereabouts</string>
    <string name="tile">Pause sharing</string>
</resources>
