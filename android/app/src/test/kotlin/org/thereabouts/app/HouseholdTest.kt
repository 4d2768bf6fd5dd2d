package org.thereabouts.app

import android.app.KeyguardManager
import android.app.Notification
import android.app.NotificationManager
import android.location.LocationManager.GPS_PROVIDER
import android.media.AudioAttributes
import android.os.BatteryManager
import java.time.Duration
import java.time.ZoneId
import kotlin.time.Duration.Companion.minutes
import kotlin.time.Duration.Companion.seconds
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertNotEquals
import org.junit.Assert.assertNull
import org.junit.Assert.assertTrue
import org.junit.Before
import org.junit.Rule
import org.junit.Test
import org.junit.runner.RunWith
import org.robolectric.RobolectricTestRunner
import org.robolectric.Shadows.shadowOf
import org.robolectric.shadow.api.Shadow
import org.thereabouts.app.support.Friend
import org.thereabouts.app.support.HOME
import org.thereabouts.app.support.Ntfy
import org.thereabouts.app.support.Phone
import org.thereabouts.app.support.ShadowProximity
import org.thereabouts.app.support.WORK
import org.thereabouts.app.support.await
import org.thereabouts.app.support.awaitStream
import org.thereabouts.app.support.awaitValue
import org.thereabouts.app.support.buttons
import org.thereabouts.app.support.press
import org.thereabouts.app.support.shareWith
import org.thereabouts.app.support.turnLogging
import org.thereabouts.core.Action
import org.thereabouts.core.Change
import org.thereabouts.core.Circle
import org.thereabouts.core.Fix
import org.thereabouts.core.Place
import org.thereabouts.core.PlaceRef
import org.thereabouts.core.Point
import org.thereabouts.core.Precision
import org.thereabouts.core.Rule as PolicyRule
import org.thereabouts.core.Source

private val SCHOOL = Place("School", null, WORK.lat, WORK.lon, 100.0)
private val CLINIC = Place("Clinic", null, HOME.lat + 0.014, HOME.lon, 100.0)

/** A zone is displaced at random, but always holds what is within 300 m of the clinic, and nothing beyond 800 m. */
private val IN_ZONE = Point(CLINIC.lat - 0.0025, CLINIC.lon)
private val CLEAR_OF_ZONE = Point(CLINIC.lat - 0.0075, CLINIC.lon)

/** Trips, calls for help, arrivals and the battery's level. */
@RunWith(RobolectricTestRunner::class)
class HouseholdTest {
    @get:Rule val phone = Phone()

    @get:Rule val relay = Ntfy()
    private val manager = phone.app.getSystemService(NotificationManager::class.java)
    private val proximity: ShadowProximity = Shadow.extract(phone.locations)
    private lateinit var ana: Friend

    @Before
    fun pairWithAnaAtHome() {
        phone.settleAtHome()
        ana = Friend(phone, relay, "Ana").pair()
    }

    @Test
    fun `a contact's call for help sounds as an alarm each time, until it has been seen`() {
        ana.act { mail().callForHelp(listOf(it), Duration.ZERO, phone.now) }
        val first = phone.awaitNotification("Ana is calling for help")
        val channel = manager.getNotificationChannel(first.channelId)
        assertEquals(NotificationManager.IMPORTANCE_HIGH, channel.importance)
        assertEquals(AudioAttributes.USAGE_ALARM, channel.audioAttributes.usage)
        assertEquals(Notification.CATEGORY_ALARM, first.category)

        phone.passAndReconnect(1.minutes)
        ana.act {}
        val second = awaitValue("the repeat") {
            phone.notifications.find { it.category == first.category && it !== first }
        }
        assertFalse(second.has(Notification.FLAG_ONLY_ALERT_ONCE))

        second.press("I’ve seen it")
        awaitNoNotification("calling for help")
        await("Ana to hear of it") {
            var hasSeen = false
            ana.act { hasSeen = status(phone.now).callForHelp?.helpers?.single()?.hasSeen == true }
            hasSeen
        }

        ana.act { mail().callOffHelp(phone.now) }
        assertNotEquals(first.channelId, phone.awaitNotification("Ana has called off").channelId)
    }

    @Test
    fun `the phone stays awake until a call for help has gone out, and its notification calls it off`() {
        phone.awaitStream()
        phone.agent.mail().callForHelp(listOf("Ana"), Duration.ofSeconds(5), phone.now)
        val notification = phone.awaitNotification("You are calling Ana for help")
        await("the timer") { phone.loopAlarmIn == 5.seconds }

        // Time passes only while the phone is awake, and no alarm goes off.
        repeat(5) {
            assertTrue(phone.isKeptAwake)
            phone.pass(1.seconds)
        }
        assertEquals(HOME.lat, ana.awaitAnswer().point.lat, 1e-4)

        notification.press("Call it off")
        awaitNoNotification("You are calling")
        assertNull(phone.agent.status(phone.now).callForHelp)
    }

    @Test
    fun `with logging off, a call for help runs the service until it ends, and adds no history`() {
        phone.turnLogging(on = false)
        await("the service to stop") { phone.intervals().isEmpty() && !phone.hasAlarm }
        val history = phone.agent.status(phone.now).history
        phone.pass(30.minutes)
        val window = phone.openApp()

        phone.agent.mail().callForHelp(listOf("Ana"), Duration.ofSeconds(5), phone.now)
        val service = phone.runService()
        window.close()
        await("close sampling") { 15.seconds in phone.intervals()[GPS_PROVIDER].orEmpty() }
        await("the loop's own look for a fix") { phone.isLookingForFix }
        phone.report(WORK, GPS_PROVIDER, accuracy = 7f)
        await("the call to have the fix") { phone.agent.mail().positionForHelp(phone.now)?.age == 0u }
        await("the timer") { phone.loopAlarmIn?.let { it <= 5.seconds } == true }
        phone.pass(5.seconds)

        assertEquals(WORK.lat, ana.awaitAnswer().point.lat, 1e-4)
        assertEquals(history, phone.agent.status(phone.now).history)
        awaitNoNotification("Logging")
        assertFalse(phone.notifications.any { "Hide this place" in it.buttons })

        phone.agent.mail().callOffHelp(phone.now)
        await("the service to stop again") { shadowOf(service).isStoppedBySelf && phone.intervals().isEmpty() }
    }

    @Test
    fun `a call for help reaches one helper though another is not paired, and names the other`() {
        phone.agent.apply(Change.SetContact("Cem", emptyList()), phone.now)

        phone.agent.mail().callForHelp(listOf("Cem", "Ana"), Duration.ZERO, phone.now)

        assertEquals(HOME.lat, ana.awaitAnswer().point.lat, 1e-4)
        phone.awaitNotification("Cem")
    }

    @Test
    fun `a trip is sampled closely and stays on show until Stop, which needs an unlocked phone`() {
        val keyguard = shadowOf(phone.app.getSystemService(KeyguardManager::class.java))
        startTrip()
        val notification = phone.awaitNotification("Ana can follow you")
        assertTrue(notification.has(Notification.FLAG_ONGOING_EVENT))
        await("close sampling") { phone.intervals()[GPS_PROVIDER] == listOf(15.seconds) }

        keyguard.setIsDeviceLocked(true)
        notification.press("Stop")
        phone.awaitNotification("That did not work Unlock the phone first")
        keyguard.setIsDeviceLocked(false)
        phone.awaitNotification("Ana can follow you").press("Stop")

        awaitNoNotification("can follow you")
        awaitNoNotification("That did not work")
        await("the satellites to rest") { GPS_PROVIDER !in phone.intervals() }
    }

    @Test
    fun `a trip's notification returns when it is swiped away, and goes if the trip ran out in a dead process`() {
        startTrip()
        phone.awaitNotification("Ana can follow you")
        manager.cancelAll()
        phone.pass(phone.awaitAdvisedSampling())
        phone.fix(HOME)
        phone.awaitNotification("Ana can follow you")

        phone.kill()
        phone.pass(30.minutes)
        phone.createService().onStartCommand(null, 0, 2)

        awaitNoNotification("can follow you")
    }

    @Test
    fun `a trip's notification says that Ana cannot follow from the first fix in a quiet zone to the first outside`() {
        val hide = PolicyRule(Action.Hide, listOf("anyone"), at = listOf(PlaceRef.Named(CLINIC.name)))
        phone.agent.apply(Change.Together(listOf(Change.SetPlace(CLINIC), Change.AddRule(hide))), phone.now)
        startTrip()
        driveTo(CLEAR_OF_ZONE)
        val hiding = phone.awaitNotification("answered by your rules").actions.last().actionIntent
        assertNotEquals(hiding, phone.awaitNotification("Ana can follow you").contentIntent)

        driveTo(IN_ZONE)
        val heldBack = phone.awaitNotification("Ana cannot follow you here")
        assertTrue(heldBack.has(Notification.FLAG_ONGOING_EVENT))
        assertEquals(listOf("Stop"), heldBack.buttons)
        assertEquals(Notification.VISIBILITY_SECRET, heldBack.visibility)
        awaitNoNotification("can follow you")

        driveTo(CLEAR_OF_ZONE)
        assertEquals(Notification.VISIBILITY_PRIVATE, phone.awaitNotification("Ana can follow you").visibility)
        awaitNoNotification("cannot follow you")
    }

    @Test
    fun `a contact's arrival is kept off the lock screen`() {
        ana.act { owner ->
            apply(Change.SetPlace(SCHOOL), phone.now)
            apply(Change.AddRule(PolicyRule(Action.Share(Precision.EXACT), listOf(owner))), phone.now)
            contacts().tellArrivals(owner, listOf("School"), phone.now)
        }
        anaIsAt(HOME)
        phone.passAndReconnect(20.minutes)
        repeat(3) {
            anaIsAt(WORK)
            phone.passAndReconnect(1.minutes)
        }

        assertEquals(Notification.VISIBILITY_SECRET, phone.awaitNotification("Ana has arrived at School").visibility)
    }

    @Test
    fun `an arrival that does not come wakes the phone, and the notification goes with the expectation`() {
        val deadline = phone.now.time.plusSeconds(40 * 60).atZone(ZoneId.of(phone.now.zone))
        val by = (deadline.hour * 60 + deadline.minute).toUShort()
        val expected = phone.agent.mail().expect("Ana", "School", by, emptyList(), phone.now)

        phone.awaitThroughSleep("the notification") {
            phone.notifications.any { shadowOf(it).contentTitle == "No word that Ana has arrived" }
        }
        assertFalse(phone.now.time.isBefore(expected.next))

        phone.agent.mail().stopExpecting("Ana", expected.id, phone.now)
        awaitNoNotification("No word")
    }

    @Test
    fun `the system watches the chosen places while logging is on, and a crossing gets a fix`() {
        phone.agent.apply(Change.SetPlace(SCHOOL), phone.now)
        phone.agent.contacts().tellArrivals("Ana", listOf("School"), phone.now)
        awaitWatched(Circle(WORK, 100.0))
        phone.agent.apply(Change.SetPlace(SCHOOL.copy(radius = 200.0)), phone.now)
        awaitWatched(Circle(WORK, 200.0))
        phone.stay(HOME, 1.minutes)

        phone.pass(20.minutes)
        proximity.alerts.single().second.send()
        phone.giveFreshFix(WORK)
        await("close sampling") { phone.intervals()[GPS_PROVIDER] == listOf(15.seconds) }

        phone.turnLogging(on = false)
        awaitWatched()
    }

    @Test
    fun `an answer carries the battery's level of that moment`() {
        val battery = shadowOf(phone.app.getSystemService(BatteryManager::class.java))
        battery.setIntProperty(BatteryManager.BATTERY_PROPERTY_CAPACITY, 64)
        phone.shareWith("Ana")
        phone.agent.contacts().tellBattery("Ana", true, phone.now)
        phone.awaitStream()
        battery.setIntProperty(BatteryManager.BATTERY_PROPERTY_CAPACITY, 63)

        ana.ask()

        assertEquals(63, ana.awaitAnswer().battery?.toInt())
    }

    private fun startTrip() {
        phone.agent.mail().startTrip(listOf("Ana"), phone.now.time.plusSeconds(1200), null, phone.now)
    }

    /** No time passes after the fix, so no timer can stand in for it. */
    private fun driveTo(point: Point) {
        phone.awaitAdvisedSampling()
        phone.pass(45.seconds)
        phone.fix(point, GPS_PROVIDER, accuracy = 7f)
    }

    private fun anaIsAt(point: Point) = ana.act {
        record(listOf(Fix(phone.now.time, point, 10.0, Source.GPS, phone.now.zone)), phone.now)
    }

    private fun awaitWatched(vararg circles: Circle) = await("${circles.size} circles to be watched") {
        proximity.alerts.map { it.first } == circles.asList()
    }

    private fun awaitNoNotification(words: String) = await("the notification \"$words\" to go") {
        phone.notifications.none { words in shadowOf(it).contentTitle }
    }

    private fun Notification.has(flag: Int) = flags and flag != 0
}
