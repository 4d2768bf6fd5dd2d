package org.thereabouts.android

import android.content.BroadcastReceiver
import android.content.Context
import android.content.Intent
import android.content.IntentFilter
import android.os.PowerManager
import androidx.core.content.ContextCompat
import kotlin.time.Duration.Companion.minutes
import kotlinx.coroutines.channels.awaitClose
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.callbackFlow
import kotlinx.coroutines.flow.conflate
import kotlinx.coroutines.launch

private val LONGEST_WAKE = 2.minutes

/** A system service that every phone has. */
internal inline fun <reified T : Any> Context.system(): T = checkNotNull(getSystemService(T::class.java))

/** Emits once it is listening, and then after each of the system's broadcasts of [actions]. */
internal fun Context.broadcasts(vararg actions: String): Flow<Unit> = callbackFlow {
    val receiver = object : BroadcastReceiver() {
        override fun onReceive(context: Context, intent: Intent) {
            trySend(Unit)
        }
    }
    val filter = IntentFilter().apply { actions.forEach(::addAction) }
    // Only the system may send these, but some of its senders, such as Wi-Fi, count as other apps.
    ContextCompat.registerReceiver(this@broadcasts, receiver, filter, ContextCompat.RECEIVER_EXPORTED)
    send(Unit)
    awaitClose { unregisterReceiver(receiver) }
}.conflate()

/** A wake lock with a timeout, so that a bug cannot drain the battery. */
internal class StayAwake(context: Context) {
    private val lock = context.system<PowerManager>().newWakeLock(PowerManager.PARTIAL_WAKE_LOCK, "thereabouts:work")

    init {
        lock.setReferenceCounted(false)
    }

    fun renew() = lock.acquire(LONGEST_WAKE.inWholeMilliseconds)

    fun end() = lock.release()
}

/** Keeps the processor running for [block]. Coroutines' timers stand still while it sleeps. */
internal suspend fun <T> Context.awake(block: suspend () -> T): T {
    val stayAwake = StayAwake(this)
    stayAwake.renew()
    try {
        return block()
    } finally {
        stayAwake.end()
    }
}

/** Keeps the broadcast, and so the process, alive until [block] ends. */
internal fun BroadcastReceiver.handleAsync(context: Context, block: suspend Thereabouts.() -> Unit) {
    val pending = goAsync()
    val thereabouts = context.thereabouts
    val work = thereabouts.scope.launch {
        thereabouts.block()
        thereabouts.attempt("count a wake") { now -> recordWake(now) }
    }
    work.invokeOnCompletion { pending.finish() }
}
