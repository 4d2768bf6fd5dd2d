package org.thereabouts.android

import android.Manifest
import android.content.Context
import android.content.pm.PackageManager
import android.location.LocationManager
import android.os.PowerManager
import androidx.core.app.NotificationManagerCompat
import org.thereabouts.android.notices.Channel

/** What the system allows the app at this moment. */
class Permissions(private val context: Context) {
    /** Location, at least approximate, at least while the app is in use. */
    val location get() = precise || has(Manifest.permission.ACCESS_COARSE_LOCATION)

    /** Precise location, which Android also requires for reading Wi-Fi access points. */
    val precise get() = has(Manifest.permission.ACCESS_FINE_LOCATION)

    /** Location at all times, without which logging cannot start while the app is closed. */
    val background get() = location && has(Manifest.permission.ACCESS_BACKGROUND_LOCATION)

    /** The phone's own switch for location. */
    val locationIsOn get() = context.system<LocationManager>().isLocationEnabled

    /** Whether notifications are allowed, including the one for logging. Logging does not run without it. */
    val notifications
        get() = NotificationManagerCompat.from(context).areNotificationsEnabled() && !Channel.LOGGING.isBlocked(context)

    /** Whether the owner has blocked the channel on which a contact's call for help sounds. */
    val blocksAlarms get() = Channel.ALARMS.isBlocked(context)

    /** Whether the app is exempt from battery optimisation. */
    val unrestricted get() = context.system<PowerManager>().isIgnoringBatteryOptimizations(context.packageName)

    /** All that logging needs in order to start while the app is closed. */
    internal val allowsLoggingWhileClosed get() = background && notifications

    private fun has(permission: String) = context.checkSelfPermission(permission) == PackageManager.PERMISSION_GRANTED
}
