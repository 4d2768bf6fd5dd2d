package org.thereabouts.android.relay

import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.MutableSharedFlow
import kotlinx.coroutines.flow.distinctUntilChanged
import kotlinx.coroutines.flow.map
import kotlinx.coroutines.flow.onSubscription
import org.thereabouts.android.Thereabouts

/** Lets the logging service and the app's screens say that the relay should be read. */
class Inbox internal constructor(private val thereabouts: Thereabouts) {
    /** This flow never emits. Its subscription count is the number of callers in [keepReading]. */
    private val callers = MutableSharedFlow<Nothing>()

    /** Whether anyone is in [keepReading]. */
    internal val isWanted: Flow<Boolean> = callers.subscriptionCount.map { it > 0 }.distinctUntilChanged()

    /** Whether a screen or the logging service is in [keepReading] at this moment. */
    internal val hasCaller get() = callers.subscriptionCount.value > 0

    /** Keeps the relay's streams open until it is cancelled. Any number of callers share one set of streams. */
    suspend fun keepReading(): Nothing = callers.onSubscription { thereabouts.wakeRelayLoop() }.collect {}
}
