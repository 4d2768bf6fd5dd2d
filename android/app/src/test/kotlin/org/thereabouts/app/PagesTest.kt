package org.thereabouts.app

import android.app.Activity
import android.content.ComponentName
import android.content.Intent
import android.content.IntentFilter
import android.content.pm.PackageManager
import android.os.Build
import android.text.SpannableString
import android.view.WindowManager
import android.widget.TextView
import androidx.core.content.IntentCompat
import androidx.core.net.toUri
import com.google.zxing.client.android.Intents
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertTrue
import org.junit.Rule
import org.junit.Test
import org.junit.runner.RunWith
import org.robolectric.RobolectricTestRunner
import org.robolectric.Shadows.shadowOf
import org.robolectric.annotation.Config
import org.robolectric.shadows.ShadowToast
import org.thereabouts.app.support.Friend
import org.thereabouts.app.support.Ntfy
import org.thereabouts.app.support.ORIGIN
import org.thereabouts.app.support.Phone
import org.thereabouts.app.support.WebRequest
import org.thereabouts.app.support.await
import org.thereabouts.app.support.awaitValue
import org.thereabouts.app.support.turnLogging
import org.thereabouts.core.Agent
import org.thereabouts.core.NoticeKind
import org.thereabouts.core.Stage
import org.thereabouts.screens.HostAction

@RunWith(RobolectricTestRunner::class)
class PagesTest {
    @get:Rule val phone = Phone()

    @get:Rule val relay = Ntfy()

    @Test
    fun `the core serves the first page, with its security policy`() {
        val window = phone.openApp()
        val page = window.get(window.awaitPath())

        assertEquals(200 to "text/html", page.statusCode to page.mimeType)
        assertTrue("default-src 'none'" in page.responseHeaders.getValue("Content-Security-Policy"))
        assertTrue("<html" in page.data.readBytes().decodeToString())
    }

    @Test
    fun `the core's worker thread joins the JVM`() {
        phone.openApp().get("/")

        await("the worker") { Thread.getAllStackTraces().keys.any { it.name == "thereabouts-worker" } }
    }

    @Test
    fun `nothing else loads, and nothing goes to the network`() {
        val window = phone.openApp()
        val others = listOf("$ORIGIN.example/", "$ORIGIN:8/", "$ORIGIN@example.invalid/", "file:///x", "about:blank")

        for (request in others.map(::WebRequest)) {
            assertEquals(403, window.fetch(request).statusCode)
            assertTrue(window.web.webViewClient.shouldOverrideUrlLoading(window.web, request))
        }
        assertEquals(403, window.fetch(WebRequest("$ORIGIN/pause", "POST")).statusCode)
        with(window.web.settings) { assertTrue(blockNetworkLoads && !allowFileAccess && !allowContentAccess) }
        val declared = phone.app.packageManager.getApplicationInfo(phone.app.packageName, PackageManager.GET_META_DATA)
        assertFalse(declared.metaData.getBoolean("android.webkit.WebView.EnableSafeBrowsing", true))
        assertTrue(declared.metaData.getBoolean("android.webkit.WebView.MetricsOptOut"))
    }

    @Test
    fun `a form goes over the bridge, which only the pages have`() {
        val window = phone.openApp()
        assertEquals("thereabouts" to setOf(ORIGIN), window.bridge.name to window.bridge.origins)

        assertTrue("\"go\"" in window.send("/pause"))

        assertTrue(phone.agent.status(phone.now).paused)
    }

    @Test
    fun `an invitation's link opens the page for it, and joins nobody`() {
        val link = Agent(phone.app.cacheDir.path).use { it.contacts().invite("Owner", phone.now) }
        val intent = Intent(Intent.ACTION_VIEW, link.toUri()).addCategory(Intent.CATEGORY_BROWSABLE)
        intent.component = intent.resolveActivity(phone.app.packageManager)
        phone.agent.run { setSettings(settings().copy(setUp = true), phone.now) }
        val window = phone.openApp()
        window.awaitPath()

        window.controller.newIntent(intent)

        await("the invitation's page") { window.awaitPath() == "/join" }
        assertTrue(link in window.read("/join"))
        assertTrue(phone.agent.contacts().list(phone.now).isEmpty())
    }

    @Test
    fun `a message from the share sheet starts the first run, which ends with its invitation`() {
        val link = Agent(phone.app.cacheDir.path).use { it.contacts().invite("Owner", phone.now) }
        val message: CharSequence = SpannableString("Join me: $link See you!")
        val intent = Intent(Intent.ACTION_SEND).setType("text/plain").putExtra(Intent.EXTRA_TEXT, message)
        intent.component = checkNotNull(intent.resolveActivity(phone.app.packageManager))

        val window = phone.openApp(intent)

        assertEquals("/", window.awaitPath())
        assertTrue("Your invitation comes up" in window.read("/"))
        assertTrue(link in window.read("/join"))
        assertTrue(phone.agent.contacts().list(phone.now).isEmpty())
    }

    @Test
    fun `a scanned code opens the page for its invitation, and a refused camera is explained`() {
        val link = Agent(phone.app.cacheDir.path).use { it.contacts().invite("Owner", phone.now) }
        val window = phone.openApp()
        assertTrue("action=\"scan\"" in window.read("/join"))
        fun scan(code: Int, result: Intent) {
            window.send("/scan")
            shadowOf(window.activity).receiveResult(window.awaitStartedActivity(), code, result)
        }

        scan(Activity.RESULT_CANCELED, Intent().putExtra(Intents.Scan.MISSING_CAMERA_PERMISSION, true))
        assertTrue("camera is not allowed" in awaitValue("a toast") { ShadowToast.getTextOfLatestToast() })
        scan(Activity.RESULT_OK, Intent().putExtra(Intents.Scan.RESULT, link))

        await("the invitation's page") { window.awaitPath() == "/join" }
        assertTrue(link in window.read("/join"))
    }

    @Test
    fun `a WebView that is too old for the pages gets an explanation`() {
        phone.installWebView(version = 111)

        val message = phone.openApp().activity.findViewById<TextView>(R.id.message)

        await("the explanation") { "newer Android System WebView" in message.text }
    }

    @Test
    fun `only the app's own notifications choose the page`() {
        val intent = MainActivity.intentFor(phone.app, NoticeKind.Suggestion)
        assertFalse(phone.app.packageManager.getActivityInfo(checkNotNull(intent.component), 0).exported)

        assertEquals("/", phone.openApp(intent.setClass(phone.app, MainActivity::class.java)).awaitPath())
    }

    @Test
    fun `back goes through the pages, and a recreated activity keeps its place`() {
        val window = phone.openApp().apply { awaitPath() }
        listOf("/", "/timeline").forEach { shadowOf(window.web).pushEntryToHistory(ORIGIN + it) }
        window.web.webViewClient.doUpdateVisitedHistory(window.web, "$ORIGIN/timeline?day=2026-03-01", false)

        window.pressBack { "true" }
        assertEquals(1, shadowOf(window.web).goBackInvocations)

        window.controller.recreate()
        assertEquals("/timeline?day=2026-03-01", window.awaitPath())
    }

    @Test
    fun `pairing works while the app is open, with logging off`() {
        phone.turnLogging(on = false)
        phone.openApp()

        assertEquals(Stage.PAIRED, Friend(phone, relay, "Ana").pair().owner.stage)
    }

    @Test
    fun `text and positions are handed to other apps`() {
        val window = phone.openApp()

        window.send("/share-text", "text=Gr%C3%BC%C3%9Fe")
        val shared = IntentCompat.getParcelableExtra(
            window.awaitStartedActivity(),
            Intent.EXTRA_INTENT,
            Intent::class.java
        )
        assertEquals("Grüße", shared?.getStringExtra(Intent.EXTRA_TEXT))

        window.send("/open-map", "lat=0.0001&lon=-13.5&confirmed=yes")
        assertEquals("geo:0.000100,-13.500000?q=0.000100,-13.500000", window.awaitStartedActivity().dataString)
    }

    @Test
    fun `a text message and the dialler open filled in, with or without numbers`() {
        val window = phone.openApp()
        fun started(action: HostAction): List<String?> {
            phone.app.pages.perform(action)
            return window.awaitStartedActivity().let { listOf(it.action, it.dataString, it.getStringExtra("sms_body")) }
        }

        assertEquals(
            listOf(Intent.ACTION_SENDTO, "smsto:+15550100,5550101", "Help & hurry?"),
            started(HostAction.WriteTextMessage(listOf("+15550100", "5550101"), "Help & hurry?"))
        )
        assertEquals(
            listOf(Intent.ACTION_SENDTO, "smsto:", "Help"),
            started(HostAction.WriteTextMessage(emptyList(), "Help"))
        )
        assertEquals(listOf(Intent.ACTION_DIAL, "tel:+15550100", null), started(HostAction.OpenDialler("+15550100")))
        assertEquals(listOf(Intent.ACTION_DIAL, null, null), started(HostAction.OpenDialler(null)))
    }

    @Test
    fun `a tablet shares the text message instead, and says that it cannot dial`() {
        val window = phone.openApp()
        val shareSheet = ComponentName("android", "ShareSheet")
        val filter = IntentFilter(Intent.ACTION_CHOOSER).apply { addCategory(Intent.CATEGORY_DEFAULT) }
        shadowOf(phone.app.packageManager).addActivityIfNotPresent(shareSheet)
        shadowOf(phone.app.packageManager).addIntentFilterForActivity(shareSheet, filter)
        shadowOf(phone.app).checkActivities(true)

        phone.app.pages.perform(HostAction.WriteTextMessage(listOf("5550100"), "Help"))
        val chooser = awaitValue("the share sheet") {
            shadowOf(window.activity).nextStartedActivity?.takeIf { it.action == Intent.ACTION_CHOOSER }
        }
        val shared = IntentCompat.getParcelableExtra(chooser, Intent.EXTRA_INTENT, Intent::class.java)
        assertEquals("Help", shared?.getStringExtra(Intent.EXTRA_TEXT))

        phone.app.pages.perform(HostAction.OpenDialler(null))
        assertTrue("No app" in awaitValue("a toast") { ShadowToast.getTextOfLatestToast() })
    }

    @Test
    @Config(sdk = [Build.VERSION_CODES.Q])
    fun `the app switcher shows a blank`() {
        val flags = phone.openApp().activity.window.attributes.flags
        assertTrue(flags and WindowManager.LayoutParams.FLAG_SECURE != 0)
    }
}
