package org.thereabouts.android.logging

import android.app.AlarmManager
import android.app.PendingIntent
import android.content.BroadcastReceiver
import android.content.Context
import android.content.Intent
import android.os.SystemClock
import kotlin.time.Duration.Companion.minutes
import kotlinx.coroutines.channels.BufferOverflow
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.MutableSharedFlow
import kotlinx.coroutines.flow.onSubscription
import kotlinx.coroutines.yield
import org.thereabouts.android.handleAsync
import org.thereabouts.android.system

/** An answer needs a fix that is at most 30 minutes old, and Android may delay an alarm by 75% of its interval. */
private val EVERY = 15.minutes

/** An alarm that goes off in Doze too, where timers stand still. It also revives a killed process. */
internal class Heartbeat(context: Context) {
    private val alarms = context.system<AlarmManager>()

    /** The alarm's intent. Sending it triggers a beat at once. */
    val alarm: PendingIntent =
        PendingIntent.getBroadcast(context, 0, Intent(context, Receiver::class.java), PendingIntent.FLAG_IMMUTABLE)
    private val pulse = MutableSharedFlow<Unit>(extraBufferCapacity = 1, onBufferOverflow = BufferOverflow.DROP_OLDEST)

    val beats: Flow<Unit> = pulse

    suspend fun run(): Unit = pulse.onSubscription { emit(Unit) }.collect {
        val next = SystemClock.elapsedRealtime() + EVERY.inWholeMilliseconds
        alarms.setAndAllowWhileIdle(AlarmManager.ELAPSED_REALTIME_WAKEUP, next, alarm)
    }

    suspend fun beat() = pulse.emit(Unit)

    fun stop() = alarms.cancel(alarm)

    class Receiver : BroadcastReceiver() {
        override fun onReceive(context: Context, intent: Intent) = handleAsync(context) {
            logging.heartbeat.beat()
            // The alarm's wake lock ends with this broadcast, so let the listeners run and take their own.
            yield()
            logging.resume()
        }
    }
}
