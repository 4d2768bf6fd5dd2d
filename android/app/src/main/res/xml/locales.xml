<?xml version="1.0" encoding="utf-8"?>
<!-- The languages that the system's settings offer for this app, from Android 13 on. -->
<locale-config xmlns:android="http://schemas.android.com/apk/res/android">
    <locale android:name="de" />
    <locale android:name="en" />
    <locale android:name="es" />
</locale-config>
