### What the phone hosts show outside the pages.

## Both phones.

host-unlock-prompt = Unlock Thereabouts
# The title of a notification whose button has failed.
host-not-sent = Nothing was sent
# The same, for a button that shares no location: Stop, Call it off, or I’ve seen it.
host-not-done = That did not work

## Android: the kinds of notification, as the system's settings list them.

android-channel-logging = Logging is on
android-channel-contacts = Requests and answers
android-channel-questions = Questions and suggestions
android-channel-problems = Problems
android-channel-alarms = Calls for help
android-channel-ongoing = Your own trip or call for help

## Android: the notification that is there while logging is on.

android-logging-title = Logging your location
android-logging-title-location-off = Logging waits: the phone's location is off
android-logging-text-sharing = Contacts are answered by your rules.
android-logging-text-paused = Sharing is paused.
# A button, and the name of the quick-settings tile. Keep it short.
android-pause = Pause sharing

## Android: other notifications.

android-stopped-text = Open the app to start it again, or to see what it lacks.
android-not-sent-to = Nothing was sent to { $name }
android-unlock-first = Unlock the phone first.

## Android: the second line of the quick-settings tile.

android-tile-paused = Paused
android-tile-not-paused = Not paused

## Android: short messages in the app.

android-no-app = No app on this phone can do that.
android-file-not-read = The file could not be copied. Check that the phone has free space.
android-file-not-saved = The file was not saved. Do not rely on it; try again.
android-file-saved = Saved.
android-old-webview = Thereabouts needs a newer Android System WebView. Update it, then open the app again.
android-scan-prompt = Point the camera at the code on their screen.
android-no-camera = The camera is not allowed. Paste the invitation instead, or allow it in the phone’s settings.

## iOS.

ios-unlock-button = Unlock
ios-keychain-locked = Unlock the phone once, so that Thereabouts can read its key.
ios-keychain-failed = Thereabouts could not read its key. Restart the phone, then try again.
ios-asleep-title = Thereabouts has stopped waking
ios-asleep-text = Nobody gets an answer until you open it. Swiping the app away can stop it.
