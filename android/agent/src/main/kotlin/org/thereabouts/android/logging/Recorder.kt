package org.thereabouts.android.logging

import android.location.LocationManager
import android.os.PowerManager
import java.time.Instant
import kotlin.time.Duration
import kotlin.time.Duration.Companion.hours
import kotlin.time.Duration.Companion.seconds
import kotlin.time.toJavaDuration
import kotlinx.coroutines.ExperimentalCoroutinesApi
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.collectLatest
import kotlinx.coroutines.flow.conflate
import kotlinx.coroutines.flow.distinctUntilChanged
import kotlinx.coroutines.flow.filter
import kotlinx.coroutines.flow.flatMapLatest
import kotlinx.coroutines.flow.map
import kotlinx.coroutines.flow.mapNotNull
import kotlinx.coroutines.flow.merge
import kotlinx.coroutines.flow.onEach
import kotlinx.coroutines.launch
import org.thereabouts.android.Thereabouts
import org.thereabouts.android.awake
import org.thereabouts.android.broadcasts
import org.thereabouts.android.history
import org.thereabouts.android.sensors.Locations
import org.thereabouts.android.sensors.Motion
import org.thereabouts.android.sensors.Wifi
import org.thereabouts.android.sensors.battery
import org.thereabouts.android.sensors.record
import org.thereabouts.android.sensors.takeFreshFix
import org.thereabouts.core.AccessPoint
import org.thereabouts.core.Event
import org.thereabouts.core.Pace
import org.thereabouts.core.WifiScan

/** If nothing was recorded for this long before a start, which is several heartbeats, the service was not running. */
private val OUTAGE = 1.hours

private val PATIENCE = 15.seconds

/** Runs the sensors as the core plans, and gives it what they report. Its state belongs to the main thread. */
internal class Recorder(private val thereabouts: Thereabouts) {
    private data class Updates(val providers: List<String>, val interval: Duration, val batch: Duration)

    private class Connection(val accessPoint: AccessPoint, val since: Instant)

    private val context = thereabouts.context
    private val locations = Locations(context)
    private val wifi = Wifi(context)
    private val circles = CircleWatch(context)
    private var updates: Updates? = null
    private var lookOnMovementEvery: UInt? = null
    private var connected: Connection? = null

    /** Since when the motion sensor has watched and seen nothing. */
    private var stillSince: Instant? = null

    suspend fun run(): Unit = coroutineScope {
        val lastSeen = thereabouts.attempt("read the status") { now -> status(now).lastSeen }
        if (lastSeen != null && lastSeen < thereabouts.now().time - OUTAGE.toJavaDuration()) recordGap()
        launch { wifi.connections().collectLatest(::connect) }
        launch { wifi.scans().collect { recordWifi(it) } }
        launch { watchForMovement() }
        launch { thereabouts.logging.heartbeat.beats.collect { context.awake(::confirmStint) } }
        recordFixes()
    }

    @OptIn(ExperimentalCoroutinesApi::class)
    private suspend fun recordFixes() = followPlans()
        .onEach { if (it.providers.isEmpty()) recordGap() }
        .flatMapLatest { locations.updates(it.providers, it.interval, it.batch) }
        .collect { batch ->
            val delivered = thereabouts.now().time
            context.awake {
                thereabouts.record(batch)
                recordWifi(time = delivered)
            }
        }

    private suspend fun recordGap() {
        thereabouts.attempt("record a gap") { now -> history { recordGap(now) } }
    }

    private fun followPlans(): Flow<Updates> = merge(
        thereabouts.changes(Event.HISTORY, Event.CONTACTS, Event.POLICY, Event.SETTINGS),
        thereabouts.logging.heartbeat.beats,
        context.broadcasts(LocationManager.PROVIDERS_CHANGED_ACTION, PowerManager.ACTION_POWER_SAVE_MODE_CHANGED)
    ).conflate()
        .mapNotNull { thereabouts.attempt("ask how to sample") { now -> sampling(context.battery(), now) } }
        // The service is about to be stopped.
        .filter { it.pace != Pace.OFF }
        .onEach {
            circles.watch(it.circles)
            lookOnMovementEvery = it.lookOnMovementEvery
        }
        .map { Updates(locations.providers(it.gps), it.interval.toInt().seconds, it.batch.toInt().seconds) }
        .distinctUntilChanged()
        .onEach { updates = it }

    private suspend fun connect(accessPoint: AccessPoint?) {
        connected = accessPoint?.let { Connection(it, thereabouts.now().time) }
        recordWifi()
        // A phone often joins Wi-Fi at the door, which is the last chance for a satellite fix to locate the network.
        if (accessPoint != null && !locations.hasNetworkProvider) context.awake { thereabouts.takeFreshFix(PATIENCE) }
    }

    private suspend fun recordWifi(scanned: List<AccessPoint> = emptyList(), time: Instant = thereabouts.now().time) {
        val heard = (listOfNotNull(connected?.accessPoint) + scanned).distinctBy { it.bssid }
        if (heard.isEmpty() || updates?.providers?.isEmpty() == true) return
        thereabouts.attempt("record Wi-Fi") { now -> history { recordWifi(WifiScan(time, heard), now) } }
    }

    /** Takes a fix as soon as the phone moves, since planned fixes are rare during a stint. */
    private suspend fun watchForMovement(): Unit = coroutineScope {
        val motion = Motion(context)
        var nextLook = Instant.MIN
        stillSince = thereabouts.now().time
        while (motion.awaitMovement()) {
            val now = thereabouts.now().time
            stillSince = now
            val every = lookOnMovementEvery
            if (every != null && now >= nextLook) {
                nextLook = now.plusSeconds(every.toLong())
                launch { context.awake { thereabouts.takeFreshFix(PATIENCE, gps = false) } }
            }
        }
        stillSince = null
    }

    /** Keeps the stint current, since a phone that lies still gets no fixes, least of all in Doze. */
    private suspend fun confirmStint() {
        if (updates?.providers.isNullOrEmpty()) return
        val isConfirmed = stillSince?.let { since ->
            thereabouts.attempt("confirm a stint") { now -> history { confirmStint(since, now) } }
        }
        if (isConfirmed != true) {
            recordWifi()
            thereabouts.takeFreshFix(PATIENCE, gps = false)
            recordConnection()
        }
    }

    /** Places the phone indoors by its Wi-Fi connection. The core ignores this if it has had a fix. */
    private suspend fun recordConnection() {
        val connection = connected ?: return
        val still = stillSince ?: return
        thereabouts.attempt("record the connection") { now ->
            history { recordConnection(connection.accessPoint, connection.since, still, now) }
        }
    }
}
