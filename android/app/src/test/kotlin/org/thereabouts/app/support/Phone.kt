package org.thereabouts.app.support

import android.Manifest
import android.app.AlarmManager
import android.app.Notification
import android.app.NotificationManager
import android.app.Service
import android.content.Intent
import android.location.Location
import android.location.LocationManager
import android.location.LocationManager.GPS_PROVIDER
import android.location.LocationManager.NETWORK_PROVIDER
import android.net.ConnectivityManager
import android.os.Looper
import android.os.PowerManager
import android.os.SystemClock
import androidx.test.core.app.ApplicationProvider
import java.util.TimeZone
import kotlin.time.Duration
import kotlin.time.Duration.Companion.milliseconds
import kotlin.time.Duration.Companion.minutes
import kotlin.time.Duration.Companion.seconds
import kotlin.time.toJavaDuration
import org.junit.rules.ExternalResource
import org.robolectric.Robolectric
import org.robolectric.Shadows.shadowOf
import org.robolectric.shadow.api.Shadow
import org.robolectric.shadows.ShadowAlarmManager
import org.robolectric.shadows.ShadowNetwork
import org.robolectric.shadows.ShadowSystemClock
import org.robolectric.shadows.ShadowWebSettings
import org.thereabouts.app.MainActivity
import org.thereabouts.core.Agent
import org.thereabouts.core.Battery
import org.thereabouts.core.Now
import org.thereabouts.core.Point

val APPROXIMATE = arrayOf(Manifest.permission.ACCESS_COARSE_LOCATION)
val WHILE_IN_USE = APPROXIMATE + Manifest.permission.ACCESS_FINE_LOCATION
val ALWAYS = WHILE_IN_USE + Manifest.permission.ACCESS_BACKGROUND_LOCATION

val HOME = Point(52.5200, 13.4050)
val WORK = Point(52.4900, 13.3500)
val CAFE = Point(52.5400, 13.4400)

/** The core has a host stay awake for a timer that is no further off than this. */
private val DUE_SOON = 8.seconds
private val DOZE_ALARM_GAP = 9.minutes

/** The owner's phone: it plays the parts of the system that Robolectric leaves to a test. */
class Phone : ExternalResource() {
    val app: TestApp = ApplicationProvider.getApplicationContext()
    val locations: LocationManager = app.getSystemService(LocationManager::class.java)
    val now: Now get() = app.thereabouts.now()
    val agent: Agent get() = onMain { app.thereabouts.agent() }

    private val windows = mutableListOf<Window>()
    private val computersZone = TimeZone.getDefault()
    private val alarms = shadowOf(app.getSystemService(AlarmManager::class.java))
    private val wakeLocks: ShadowWakeLocks = Shadow.extract(app.getSystemService(PowerManager::class.java))
    private val connectivity = shadowOf(app.getSystemService(ConnectivityManager::class.java))
    private var networkId = 100
    private var lastAlarm = Duration.ZERO

    /** In Doze, only alarms that are allowed while idle go off, and of those one in nine minutes. */
    var isDozing = false

    override fun before() {
        TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"))
        installWebView(version = 112)
        shadowOf(locations).setLocationEnabled(true)
        listOf(GPS_PROVIDER, NETWORK_PROVIDER).forEach { shadowOf(locations).setProviderEnabled(it, true) }
    }

    override fun after() {
        windows.forEach(Window::close)
        onMain { app.thereabouts.close() }
        TimeZone.setDefault(computersZone)
    }

    fun openApp(intent: Intent = Intent(app, MainActivity::class.java)) = Window(intent).also(windows::add)

    fun installWebView(version: Int) =
        ShadowWebSettings.setDefaultUserAgent("Mozilla/5.0 (Linux; wv) Version/4.0 Chrome/$version.0.1.2 Mobile")

    /** The owner's switch in the system's settings. From Android 13 on, it is off until the app has asked. */
    fun allowNotifications(isAllowed: Boolean) {
        shadowOf(app.getSystemService(NotificationManager::class.java)).setNotificationsEnabled(isAllowed)
        app.sendBroadcast(Intent(NotificationManager.ACTION_APP_BLOCK_STATE_CHANGED).setPackage(app.packageName))
    }

    fun grant(permissions: Array<String>) = shadowOf(app).grantPermissions(*permissions)

    /** Android ends the process of an app that loses a permission. */
    fun revoke(permissions: Array<String>) {
        shadowOf(app).denyPermissions(*permissions)
        kill()
    }

    fun boot() = app.sendBroadcast(Intent(Intent.ACTION_BOOT_COMPLETED).setPackage(app.packageName))

    /** Boots with every permission, and waits until logging runs. */
    fun bootAndLog(): Service {
        grant(ALWAYS)
        boot()
        return runService()
    }

    /** Starts logging, stays at home for ten minutes, and waits for the sampling that is then advised. */
    fun settleAtHome() {
        bootAndLog()
        stay(HOME, 10.minutes)
        awaitAdvisedSampling()
    }

    /** Starts the service that the app has asked for, and waits until it listens. */
    fun runService(): Service {
        val intent = awaitValue("the service to be asked for") { shadowOf(app).nextStartedService }
        return createService().apply {
            onStartCommand(intent, 0, 1)
            await("location updates") { intervals().isNotEmpty() && hasAlarm }
        }
    }

    fun createService(): Service {
        val type = Class.forName("org.thereabouts.android.logging.LoggingService").asSubclass(Service::class.java)
        return Robolectric.buildService(type).create().get()
    }

    /** Loses all that is in memory, and tells the service nothing. */
    fun kill() {
        onMain { app.thereabouts.close() }
        app.startProcess()
    }

    fun pass(time: Duration) {
        shadowOf(Looper.getMainLooper()).idleFor(time.toJavaDuration())
        awaitAgentCalls()
    }

    /** A call that has read the clock before it jumped must not reach the agent after the test's next step. */
    private fun awaitAgentCalls() = await("the agent's calls to end") { app.agentCalls.isIdle }

    /**
     * Lets [time] pass, and has the app open its stream again. A real relay's signs of life do not follow this clock,
     * so the app takes any stream for dead after a long step.
     */
    fun passAndReconnect(time: Duration) {
        pass(time)
        joinNetwork()
    }

    fun joinNetwork() {
        val network = ShadowNetwork.newInstance(++networkId)
        connectivity.networkCallbacks.toList().forEach { it.onAvailable(network) }
    }

    fun loseNetwork() {
        val network = ShadowNetwork.newInstance(networkId)
        connectivity.networkCallbacks.toList().forEach { it.onLost(network) }
    }

    val isKeptAwake get() = wakeLocks.isAnyHeld

    /** When the relay loop's alarm goes off, from now. */
    val loopAlarmIn get() = alarmOf("LoopTimer")?.let { (it.triggerAtMs - SystemClock.elapsedRealtime()).milliseconds }

    /**
     * Like [await], but whenever the app lets it, the phone sleeps until the relay loop's alarm. No other timer runs in
     * that sleep. If the app stays awake for a timer that is due within seconds, those seconds pass.
     */
    fun awaitThroughSleep(what: String, condition: () -> Boolean) = await(what) {
        condition().also { if (!it) waitForLoopTimer() }
    }

    private fun waitForLoopTimer() {
        if (!isKeptAwake) return sleepUntilLoopAlarm()
        loopAlarmIn?.takeIf { it.isPositive() && it <= DUE_SOON }?.let(::pass)
    }

    private fun sleepUntilLoopAlarm() {
        val alarm = alarmOf("LoopTimer") ?: return
        if (isDozing && !alarm.isAllowWhileIdle) return
        val due = maxOf(alarm.triggerAtMs.milliseconds, if (isDozing) lastAlarm + DOZE_ALARM_GAP else Duration.ZERO)
        val sleep = (due - SystemClock.elapsedRealtime().milliseconds).coerceAtLeast(Duration.ZERO)
        ShadowSystemClock.simulateDeepSleep(sleep.toJavaDuration())
        awaitAgentCalls()
        lastAlarm = due
        operationOf(alarm).send()
    }

    /** Lets the time pass until the service's alarm, and sets it off. */
    fun heartbeat() {
        val alarm = awaitValue("an alarm") { heartbeatAlarm }
        pass((alarm.triggerAtMs - SystemClock.elapsedRealtime()).coerceAtLeast(0).milliseconds)
        alarms.fireAlarm(alarm)
    }

    val hasAlarm get() = heartbeatAlarm != null

    private val heartbeatAlarm get() = alarmOf("Heartbeat")

    private fun alarmOf(owner: String) = alarms.scheduledAlarms.singleOrNull {
        it.getType() == AlarmManager.ELAPSED_REALTIME_WAKEUP &&
            owner in shadowOf(operationOf(it)).savedIntent.component?.className.orEmpty()
    }

    @Suppress("DEPRECATION") // Robolectric has no other way to tell two alarms apart.
    private fun operationOf(alarm: ShadowAlarmManager.ScheduledAlarm) = checkNotNull(alarm.operation)

    /** Whether the app is after one fresh fix from the satellites. */
    val isLookingForFix get() = 1.seconds in intervals()[GPS_PROVIDER].orEmpty()

    /** Waits until the app is after a fresh fix, and gives it one. */
    fun giveFreshFix(point: Point) {
        await("satellites to be asked") { isLookingForFix }
        fix(point, GPS_PROVIDER, accuracy = 7f)
    }

    /** The intervals at which the app has asked for locations, by provider. */
    fun intervals(): Map<String, List<Duration>> = listOf(GPS_PROVIDER, NETWORK_PROVIDER)
        .associateWith { shadowOf(locations).getLegacyLocationRequests(it).map { it.intervalMillis.milliseconds } }
        .filterValues { it.isNotEmpty() }

    /** Waits until the app asks for just what the core advises, and gives that interval. */
    fun awaitAdvisedSampling(): Duration {
        val advice = agent.sampling(Battery.FINE, now)
        val interval = advice.interval.toInt().seconds
        val providers = listOfNotNull(NETWORK_PROVIDER, GPS_PROVIDER.takeIf { advice.gps })
        await("sampling every $interval") { intervals() == providers.associateWith { listOf(interval) } }
        return interval
    }

    /** Reports a fix, and waits until the history has it. */
    fun fix(point: Point, provider: String = NETWORK_PROVIDER, accuracy: Float = 20f) {
        report(point, provider, accuracy)
        val agent = agent
        await("the fix to be recorded") { agent.status(now).history?.end == now.time }
    }

    /** Hands a fix to whatever listens. */
    fun report(point: Point, provider: String, accuracy: Float) {
        val location = Location(provider).also {
            it.latitude = point.lat
            it.longitude = point.lon
            it.accuracy = accuracy
            // Satellites and the phone's clock disagree.
            it.time = now.time.toEpochMilli() + 3000
            it.elapsedRealtimeNanos = SystemClock.elapsedRealtimeNanos()
        }
        shadowOf(locations).simulateLocation(location)
    }

    /** Stays at [point] for at least [time], with fixes as often as the app asks for them. */
    fun stay(point: Point, time: Duration) {
        val end = now.time + time.toJavaDuration()
        while (now.time < end) {
            pass(awaitAdvisedSampling())
            fix(point)
        }
    }

    val notifications: List<Notification>
        get() = shadowOf(app.getSystemService(NotificationManager::class.java)).allNotifications

    fun awaitNotification(words: String): Notification = awaitValue("a notification that says \"$words\"") {
        notifications.find { shadowOf(it).run { words in "$contentTitle $contentText" } }
    }
}

val Notification.buttons get() = actions.orEmpty().map { it.title.toString() }

fun Notification.press(label: String) = actions.single { it.title.toString() == label }.actionIntent.send()
