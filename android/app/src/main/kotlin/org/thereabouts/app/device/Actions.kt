package org.thereabouts.app.device

import android.content.ActivityNotFoundException
import android.content.Context
import android.content.Intent
import android.widget.Toast
import androidx.activity.ComponentActivity
import androidx.core.app.ShareCompat
import androidx.core.net.toUri
import java.util.Locale
import kotlin.time.Duration.Companion.seconds
import kotlinx.coroutines.launch
import org.thereabouts.android.sensors.takeFreshFix
import org.thereabouts.android.text
import org.thereabouts.android.thereabouts
import org.thereabouts.core.Point
import org.thereabouts.screens.HostAction

/** Does what the pages ask of the phone. It registers for results, so it must be made before the activity starts. */
internal class Actions(private val activity: ComponentActivity, private val showPage: (String) -> Unit) {
    private val permissions = PermissionRequests(activity)
    private val documents = Documents(activity)
    private val scanner = Scanner(activity, showPage)

    fun perform(action: HostAction) {
        try {
            dispatch(action)
        } catch (_: ActivityNotFoundException) {
            activity.thereabouts.scope.launch { activity.say("android-no-app") }
        }
    }

    private fun dispatch(action: HostAction) = when (action) {
        HostAction.AskForLocation -> permissions.location()

        HostAction.AskForNotifications -> permissions.notifications()

        HostAction.AskForBackground -> permissions.background()

        HostAction.TakeFix -> takeFix()

        HostAction.ScanCode -> scanner.scan()

        is HostAction.ShareText -> share(action.text)

        is HostAction.WriteTextMessage -> writeTextMessage(action.numbers, action.text)

        is HostAction.OpenDialler -> openDialler(action.number)

        is HostAction.PickFile -> documents.pick(action.purpose)

        is HostAction.SaveFile -> documents.save(action.file)

        is HostAction.OpenMapApp -> openMap(action.point)

        // Every request tries the database again.
        is HostAction.Reopen -> showPage(action.page)
    }

    private fun takeFix() {
        with(activity.thereabouts) { scope.launch { takeFreshFix(patience = 20.seconds) } }
    }

    private fun share(text: String) =
        ShareCompat.IntentBuilder(activity).setType("text/plain").setText(text).startChooser()

    /** A tablet may have no app for text messages, and any messenger is better than none. */
    private fun writeTextMessage(numbers: List<String>, text: String) = try {
        val recipients = "smsto:${numbers.joinToString(",")}".toUri()
        activity.startActivity(Intent(Intent.ACTION_SENDTO, recipients).putExtra("sms_body", text))
    } catch (_: ActivityNotFoundException) {
        share(text)
    }

    private fun openDialler(number: String?) =
        activity.startActivity(Intent(Intent.ACTION_DIAL, number?.let { "tel:$it".toUri() }))

    private fun openMap(point: Point) {
        val position = "%.6f,%.6f".format(Locale.ROOT, point.lat, point.lon)
        activity.startActivity(Intent(Intent.ACTION_VIEW, "geo:$position?q=$position".toUri()))
    }
}

/** Shows the message [id] for a few seconds. */
internal suspend fun Context.say(id: String) = Toast.makeText(this, thereabouts.text(id), Toast.LENGTH_LONG).show()
