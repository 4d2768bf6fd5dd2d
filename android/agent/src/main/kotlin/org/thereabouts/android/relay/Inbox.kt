package org.thereabouts.android.relay

import android.os.SystemClock
import java.io.IOException
import java.lang.ref.Reference
import java.nio.ByteBuffer
import kotlin.time.Duration.Companion.milliseconds
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.SharingStarted
import kotlinx.coroutines.flow.collectLatest
import kotlinx.coroutines.flow.distinctUntilChanged
import kotlinx.coroutines.flow.filter
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.flow.mapNotNull
import kotlinx.coroutines.flow.merge
import kotlinx.coroutines.flow.onStart
import kotlinx.coroutines.flow.shareIn
import kotlinx.coroutines.launch
import org.thereabouts.android.Thereabouts
import org.thereabouts.android.awake
import org.thereabouts.android.mail
import org.thereabouts.core.Event
import org.thereabouts.core.Now
import org.thereabouts.core.RelayReader

/** Reads the relays that the core names, and feeds it what comes. */
class Inbox internal constructor(private val thereabouts: Thereabouts) {
    private val beats get() = thereabouts.logging.heartbeat.beats
    private val reading by lazy {
        flow<Nothing> { read() }.shareIn(thereabouts.scope, SharingStarted.WhileSubscribed())
    }

    /** Keeps the relay's streams open until it is cancelled. Any number of callers share one set of streams. */
    suspend fun keepReading(): Nothing = reading.collect {}

    private suspend fun read() = thereabouts.context.networkChanges().collectLatest {
        readers().collectLatest { readers ->
            coroutineScope { readers.forEach { launch { Stream(it).run() } } }
        }
    }

    /** Topics also lapse with time, of which no event tells. */
    private fun readers(): Flow<List<RelayReader>> = merge(thereabouts.changes(Event.SUBSCRIPTIONS), beats)
        .mapNotNull { thereabouts.attempt("list the relays") { now -> mail { readers(now) } } }
        .distinctUntilChanged { old, new -> old.size == new.size && old.zip(new).all { (a, b) -> a.isSame(b) } }

    private inner class Stream(private val reader: RelayReader) {
        @Volatile
        private var lastHeard = SystemClock.elapsedRealtime()

        /** A socket's timeout does not count the time asleep, so each heartbeat looks for a stream that has died. */
        suspend fun run() = beats
            .filter { (SystemClock.elapsedRealtime() - lastHeard).milliseconds > Http.LONGEST_SILENCE }
            .onStart { emit(Unit) }
            .collectLatest { while (true) readOnce() }

        private suspend fun readOnce() {
            thereabouts.waitUntil(reader.readyAt(thereabouts.now()))
            val call = thereabouts.attempt("prepare to read") { reader.call(stream = true) }
            val status = call?.let { Http.exchange(it, ::feed) }
            thereabouts.attempt("end a read") { reader.finish(status, it) }
        }

        private suspend fun feed(bytes: ByteArray) = thereabouts.context.awake {
            lastHeard = SystemClock.elapsedRealtime()
            // Ending the call makes the next one read these messages again.
            thereabouts.attempt("store messages") { reader.feed(bytes, it) } ?: throw IOException()
        }
    }
}

/** The bindings lend Rust a direct buffer's bare address, so the buffer must be kept from the collector meanwhile. */
private fun RelayReader.feed(bytes: ByteArray, now: Now) {
    val buffer = ByteBuffer.allocateDirect(bytes.size).put(bytes).apply { rewind() }
    feed(buffer, now)
    Reference.reachabilityFence(buffer)
}
