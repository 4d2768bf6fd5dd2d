package org.thereabouts.android.relay

import java.time.Instant
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.flow.merge
import kotlinx.coroutines.flow.onEach
import kotlinx.coroutines.launch
import org.thereabouts.android.Thereabouts
import org.thereabouts.android.awake
import org.thereabouts.android.mail
import org.thereabouts.core.Event

/** Sends the core's messages, one at a time, and tries again when it says to. */
internal class Outbox(private val thereabouts: Thereabouts) {
    private val wakeUps = Channel<Unit>(Channel.CONFLATED)

    suspend fun run(): Unit = coroutineScope {
        val newNetworks = thereabouts.context.networkChanges().onEach { thereabouts.call { mail { retryNow() } } }
        val reasons = merge(thereabouts.changes(Event.OUTBOX), newNetworks, thereabouts.logging.heartbeat.beats)
        launch { reasons.collect(wakeUps::send) }
        wakeUps.receive()
        while (true) {
            val next = thereabouts.context.awake(::sendAll)
            val timer = next?.let { launch { wakeUpAt(it) } }
            wakeUps.receive()
            timer?.cancel()
        }
    }

    /** Gives when there will be more to send. */
    private suspend fun sendAll(): Instant? {
        while (true) {
            // After a failure of the database, waiting for the next event keeps this from spinning.
            val (post, next) = thereabouts.attempt("take a message") { now ->
                mail { nextPost(now) to nextPostAt(now) }
            } ?: return null
            if (post == null) return next
            val status = Http.exchange(post.call)
            thereabouts.attempt("end a post") { now -> mail { postDone(post, status, now) } } ?: return null
        }
    }

    private suspend fun wakeUpAt(time: Instant) {
        thereabouts.waitUntil(time)
        wakeUps.send(Unit)
    }
}
