package org.thereabouts.android.logging

import android.annotation.SuppressLint
import android.app.PendingIntent
import android.content.BroadcastReceiver
import android.content.Context
import android.content.Intent
import android.location.LocationManager
import android.os.Build
import kotlin.time.Duration.Companion.seconds
import org.thereabouts.android.Permissions
import org.thereabouts.android.awake
import org.thereabouts.android.handleAsync
import org.thereabouts.android.sensors.takeFreshFix
import org.thereabouts.android.system
import org.thereabouts.core.Circle

/** A broadcast must end within ten seconds. */
private val PATIENCE = 7.seconds
private const val NEVER_EXPIRES = -1L

/**
 * Registers the core's circles as proximity alerts, and takes a fix when one goes off.
 *
 * The alerts request a position of their own at most every 30 minutes, so they are no faster than the app's
 * sampling. Their use is to revive a killed process.
 */
@SuppressLint("MissingPermission") // watch() checks, and revoking a permission ends the process.
internal class CircleWatch(private val context: Context) {
    private val manager = context.system<LocationManager>()
    private var watched: List<Circle>? = null

    /** All circles share one intent, so that removing it also removes the alerts of an earlier process. */
    private val alert: PendingIntent

    init {
        // The system refuses an immutable one. Before Android 12, mutable is the default and has no flag.
        val flags = if (Build.VERSION.SDK_INT >= Build.VERSION_CODES.S) PendingIntent.FLAG_MUTABLE else 0
        alert = PendingIntent.getBroadcast(context, 0, Intent(context, Receiver::class.java), flags)
    }

    /** Removes the alerts. Until then they outlive the process. */
    fun stop() = manager.removeProximityAlert(alert)

    fun watch(wanted: List<Circle>) {
        val circles = if (Permissions(context).precise) wanted else emptyList()
        if (circles == watched) return
        watched = circles
        stop()
        for ((point, radius) in circles) {
            manager.addProximityAlert(point.lat, point.lon, radius.toFloat(), NEVER_EXPIRES, alert)
        }
    }

    class Receiver : BroadcastReceiver() {
        override fun onReceive(context: Context, intent: Intent) = handleAsync(context) {
            context.awake {
                logging.resume()
                takeFreshFix(PATIENCE)
                // The phone may sleep as soon as the broadcast ends.
                wakeRelayLoop()
            }
        }
    }
}
