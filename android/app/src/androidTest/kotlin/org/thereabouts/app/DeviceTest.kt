package org.thereabouts.app

import android.content.ContextWrapper
import android.content.Intent
import android.view.ViewGroup
import android.webkit.WebView
import androidx.core.view.allViews
import androidx.test.core.app.ActivityScenario
import androidx.test.core.app.ApplicationProvider
import java.util.concurrent.CompletableFuture
import kotlin.time.Duration.Companion.minutes
import kotlinx.coroutines.delay
import kotlinx.coroutines.future.await
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.withTimeout
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertNull
import org.junit.Rule
import org.junit.Test
import org.junit.rules.TemporaryFolder
import org.thereabouts.android.Thereabouts
import org.thereabouts.android.keys.KeystoreKeys
import org.thereabouts.android.rules
import org.thereabouts.core.Change

/** What Robolectric cannot show: the phone's build of the library, Keystore, and a real WebView. */
class DeviceTest {
    private val app: App = ApplicationProvider.getApplicationContext()

    @get:Rule val folder = TemporaryFolder(app.cacheDir)

    @Test
    fun theLibraryLoadsAndKeystoreWrapsItsKey() = runBlocking {
        val elsewhere = object : ContextWrapper(app) {
            override fun getApplicationContext() = this

            override fun getNoBackupFilesDir() = folder.root
        }
        suspend fun <T> withInstall(block: suspend Thereabouts.() -> T) =
            Thereabouts(elsewhere) { Intent() }.run { block().also { close() } }

        withInstall { call { now -> apply(Change.SetContact("Anastasia", emptyList()), now) } }

        assertEquals(listOf("Anastasia"), withInstall { call { rules { policy().contacts } } })
        assertFalse(folder.root.walk().any { it.isFile && "Anastasia" in it.readText() })
        val alias = folder.root.resolve("thereabouts-keys/current").readText()
        assertNull("Keystore must not give its key out", checkNotNull(KeystoreKeys.find(alias)).encoded)
    }

    @Test
    fun thePagesAppearAndTheirFormsReachTheCore() = runBlocking {
        ActivityScenario.launch(MainActivity::class.java).use { scenario ->
            scenario.awaitScript("!!document.getElementById('screen')?.offsetHeight && !!window.thereabouts")

            // A form that does not exist changes nothing, and is answered all the same.
            scenario.evaluate(
                "thereabouts.onmessage = (it) => window.reply = it.data; thereabouts.postMessage('/none\\n')"
            )

            scenario.awaitScript("'error' in JSON.parse(window.reply ?? '{}')")
        }
    }

    private suspend fun ActivityScenario<MainActivity>.awaitScript(condition: String) = withTimeout(1.minutes) {
        while (evaluate(condition) != "true") delay(100)
    }

    private suspend fun ActivityScenario<MainActivity>.evaluate(script: String): String {
        val result = CompletableFuture<String>()
        onActivity { activity ->
            val web = activity.findViewById<ViewGroup>(android.R.id.content).allViews.filterIsInstance<WebView>()
            web.single().evaluateJavascript(script) { result.complete(it) }
        }
        return result.await()
    }
}
