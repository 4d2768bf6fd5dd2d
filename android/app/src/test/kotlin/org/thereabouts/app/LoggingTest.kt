package org.thereabouts.app

import android.app.Notification
import android.app.PendingIntent
import android.app.Service
import android.content.Intent
import android.content.pm.ServiceInfo
import android.location.LocationManager
import android.location.LocationManager.NETWORK_PROVIDER
import android.net.ConnectivityManager
import android.os.PowerManager
import java.util.TimeZone
import kotlin.time.Duration.Companion.hours
import kotlin.time.Duration.Companion.minutes
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertNull
import org.junit.Assert.assertTrue
import org.junit.Rule
import org.junit.Test
import org.junit.runner.RunWith
import org.robolectric.RobolectricTestRunner
import org.robolectric.Shadows.shadowOf
import org.thereabouts.app.support.ALWAYS
import org.thereabouts.app.support.HOME
import org.thereabouts.app.support.Phone
import org.thereabouts.app.support.WORK
import org.thereabouts.app.support.await
import org.thereabouts.app.support.buttons
import org.thereabouts.app.support.onMain
import org.thereabouts.app.support.press
import org.thereabouts.app.support.turnLogging
import org.thereabouts.core.Logging

@RunWith(RobolectricTestRunner::class)
class LoggingTest {
    @get:Rule val phone = Phone()

    @Test
    fun `the notification says that logging is on, and pauses sharing`() {
        val service = phone.bootAndLog()
        assertEquals(ServiceInfo.FOREGROUND_SERVICE_TYPE_LOCATION, service.foregroundServiceType)
        val notification = phone.awaitNotification("answered by your rules")
        assertTrue(notification.flags and Notification.FLAG_ONGOING_EVENT != 0)

        notification.press("Pause sharing")

        phone.awaitNotification("Logging your location Sharing is paused")
        assertTrue(phone.agent.status(phone.now).paused)
    }

    @Test
    fun `the notification offers to hide this place, also during a pause`() {
        phone.settleAtHome()
        val sharing = phone.awaitNotification("answered by your rules")
        assertEquals(listOf("Pause sharing", "Hide this place"), sharing.buttons)
        assertEquals("/hide", pageOpenedBy(sharing.actions.last().actionIntent))

        sharing.press("Pause sharing")

        val paused = phone.awaitNotification("Sharing is paused")
        assertEquals(listOf("Hide this place"), paused.buttons)
        assertEquals("/hide", pageOpenedBy(paused.actions.single().actionIntent))
        assertEquals("/", pageOpenedBy(paused.contentIntent))
    }

    @Test
    fun `satellites rest during a stint, and wake for the way to work`() {
        phone.bootAndLog()
        phone.stay(HOME, 1.hours)
        assertTrue(phone.awaitAdvisedSampling() > 10.minutes)
        assertEquals(setOf(NETWORK_PROVIDER), phone.intervals().keys)

        phone.stay(WORK, 16.minutes)
        assertTrue(phone.awaitAdvisedSampling() < 5.minutes)
    }

    @Test
    fun `power saving spares the satellites`() {
        phone.bootAndLog()
        val usual = phone.awaitAdvisedSampling()

        shadowOf(phone.app.getSystemService(PowerManager::class.java)).setIsPowerSaveMode(true)
        phone.app.sendBroadcast(Intent(PowerManager.ACTION_POWER_SAVE_MODE_CHANGED))

        await("thriftier sampling") { phone.intervals() == mapOf(NETWORK_PROVIDER to listOf(usual * 2)) }
    }

    @Test
    fun `stints carry the zone that the phone was in`() {
        phone.bootAndLog()
        phone.stay(HOME, 20.minutes)
        TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kathmandu"))
        phone.stay(WORK, 30.minutes)

        assertEquals(listOf("Europe/Berlin", "Asia/Kathmandu"), phone.agent.history().stints().map { it.zone })
    }

    @Test
    fun `off stops every source, and a reboot does not undo it`() {
        val service = phone.bootAndLog()
        val networks = shadowOf(phone.app.getSystemService(ConnectivityManager::class.java))
        phone.stay(HOME, 3.minutes)

        phone.turnLogging(on = false)

        await("the service to stop") { shadowOf(service).isStoppedBySelf && phone.intervals().isEmpty() }
        // The one callback that remains is the relay loop's, which only waits for a network.
        await("Wi-Fi to be let go") { networks.networkCallbacks.size == 1 }
        assertFalse(phone.hasAlarm)
        phone.kill()
        onMain { phone.app.thereabouts.logging.start() }
        assertNull(shadowOf(phone.app).nextStartedService)
    }

    @Test
    fun `logging waits while the phone's location is off, and says so`() {
        phone.bootAndLog()
        phone.stay(HOME, 10.minutes)

        switchLocation(on = false)
        phone.awaitNotification("location is off")
        await("a gap") { phone.intervals().isEmpty() && phone.agent.status(phone.now).logging != Logging.FINE }

        switchLocation(on = true)
        phone.stay(HOME, 1.minutes)
        assertEquals(Logging.FINE, phone.agent.status(phone.now).logging)
    }

    @Test
    fun `an update brings logging back`() {
        phone.grant(ALWAYS)
        phone.app.sendBroadcast(Intent(Intent.ACTION_MY_PACKAGE_REPLACED).setPackage(phone.app.packageName))
        phone.runService()
        phone.awaitNotification("Logging your location")
    }

    @Test
    fun `a killed service that the system restarts goes on with the same stint`() {
        phone.bootAndLog()
        phone.stay(HOME, 30.minutes)

        phone.kill()
        assertEquals(Service.START_STICKY, phone.createService().onStartCommand(null, 0, 2))
        phone.stay(HOME, 30.minutes)

        assertEquals(phone.now.time, phone.agent.history().stints().single().span.end)
    }

    @Test
    fun `the alarm revives a killed service, and the hours without it are not taken for a stay`() {
        phone.bootAndLog()
        phone.stay(HOME, 30.minutes)

        phone.kill()
        phone.pass(3.hours)
        phone.heartbeat()
        phone.runService()
        phone.stay(HOME, 30.minutes)

        assertEquals(2, phone.agent.history().stints().size)
    }

    private fun pageOpenedBy(intent: PendingIntent): String {
        assertTrue(shadowOf(intent).isActivity)
        return phone.openApp(shadowOf(intent).savedIntent).use { it.awaitPath() }
    }

    private fun switchLocation(on: Boolean) {
        shadowOf(phone.locations).setLocationEnabled(on)
        listOf(LocationManager.MODE_CHANGED_ACTION, LocationManager.PROVIDERS_CHANGED_ACTION)
            .forEach { phone.app.sendBroadcast(Intent(it)) }
    }
}
