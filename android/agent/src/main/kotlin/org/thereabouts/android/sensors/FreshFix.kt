package org.thereabouts.android.sensors

import android.location.Location
import kotlin.time.Duration
import kotlin.time.Duration.Companion.seconds
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.flow.onEach
import kotlinx.coroutines.withTimeoutOrNull
import org.thereabouts.android.Thereabouts
import org.thereabouts.core.isGoodAccuracy

private val Location.isGood get() = hasAccuracy() && isGoodAccuracy(accuracy.toDouble())

internal suspend fun Thereabouts.record(locations: List<Location>) {
    recordBattery()
    attempt("record fixes") { now -> record(locations.map { it.toFix(now) }, now) }
}

/**
 * Records fixes as fast as they come, for at most [patience]. It does nothing if the core plans no fixes, or if
 * notifications are blocked and the app is closed.
 *
 * Without [gps] it stops at the first fix. With it, it waits for a good one, since a rough network fix comes first.
 */
suspend fun Thereabouts.takeFreshFix(patience: Duration, gps: Boolean = true) {
    val locations = Locations(context)
    val providers = locations.providers(gps)
    if (providers.isEmpty() || !logging.allowsFix()) return
    withTimeoutOrNull(patience) {
        locations.updates(providers, 1.seconds, Duration.ZERO)
            .onEach(::record)
            .first { batch -> batch.any { !gps || it.isGood } }
    }
}
