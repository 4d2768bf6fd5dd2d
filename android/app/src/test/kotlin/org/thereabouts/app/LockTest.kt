package org.thereabouts.app

import android.app.Activity.RESULT_CANCELED
import android.app.Activity.RESULT_OK
import android.app.KeyguardManager
import android.hardware.biometrics.BiometricPrompt
import android.os.Build
import android.service.quicksettings.Tile
import androidx.core.view.isVisible
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Deferred
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.async
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertNull
import org.junit.Assert.assertTrue
import org.junit.Before
import org.junit.Rule
import org.junit.Test
import org.junit.runner.RunWith
import org.robolectric.Robolectric
import org.robolectric.RobolectricTestRunner
import org.robolectric.Shadows.shadowOf
import org.robolectric.shadows.ShadowBiometricPrompt
import org.thereabouts.app.support.Phone
import org.thereabouts.app.support.Window
import org.thereabouts.app.support.await
import org.thereabouts.app.support.awaitValue
import org.thereabouts.app.support.onMain
import org.thereabouts.screens.PageRequest

private const val BACKUP = "passphrase=correct+horse+battery&again=correct+horse+battery"
private const val REFUSED = "lock was not passed"
private const val STARTED = """{"go":"working"}"""

@RunWith(RobolectricTestRunner::class)
class LockTest {
    @get:Rule val phone = Phone()

    @Before
    fun giveThePhoneALock() = shadowOf(phone.app.getSystemService(KeyguardManager::class.java)).setIsDeviceSecure(true)

    @Test
    fun `an app that is not locked shows its pages unasked`() {
        val window = phone.openApp()

        await("the pages") { window.web.isVisible }
        assertNull(ShadowBiometricPrompt.getCurrentPrompt())
    }

    @Test
    fun `a locked app asks each time that it is opened, and closes if refused`() {
        lockApp()
        val window = phone.openApp()
        window.answerPrompt(isOwner = true)
        await("the pages") { window.web.isVisible }

        window.controller.pause().stop().restart().resume()

        window.answerPrompt(isOwner = false)
        await("the app to close") { window.activity.isFinishing }
        assertFalse(window.web.isVisible)
    }

    @Test
    fun `a backup needs the phone's lock though the app is not locked, and a refusal leaves the page open`() {
        val window = openPages()

        val refused = backUp()
        window.answerPagesPrompt(isOwner = false)
        assertTrue(REFUSED in refused.reply())
        await("the pages") { window.web.isVisible }
        assertFalse(window.activity.isFinishing)

        val passed = backUp()
        window.answerPagesPrompt(isOwner = true)
        assertEquals(STARTED, passed.reply())
    }

    @Test
    fun `passing the pages' prompt does not lock a locked app again`() {
        val window = openLockedPages()

        val backup = backUp()
        window.answerPagesPrompt(isOwner = true)

        assertEquals(STARTED, backup.reply())
        await("the pages") { window.web.isVisible }
        assertNull(shadowOf(window.activity).nextStartedActivity)
    }

    @Test
    fun `leaving a locked app under the pages' prompt locks it`() {
        val window = openLockedPages()

        val backup = backUp()
        window.answerPagesPrompt(isOwner = false, stopsActivity = true)

        assertTrue(REFUSED in backup.reply())
        window.answerPrompt(isOwner = true)
        await("the pages") { window.web.isVisible }
    }

    @Test
    fun `the owner is not confirmed where no prompt can be shown, or its activity is destroyed`() {
        assertTrue(REFUSED in backUp().reply())

        val window = openPages()
        assertFalse("the main thread must not wait", phone.app.pages.ownerPrompt.isOwner())
        window.controller.pause()
        assertTrue(REFUSED in backUp().reply())
        window.controller.resume()

        val first = backUp()
        window.awaitPrompt()
        assertTrue("one prompt is shown at a time", REFUSED in backUp().reply())
        window.close()
        assertTrue(REFUSED in first.reply())
    }

    @Test
    fun `the tile pauses and resumes, but leaves resuming a locked app to the app`() {
        val tile = Robolectric.buildService(PauseTile::class.java).get().apply { onStartListening() }
        for (state in listOf(Tile.STATE_ACTIVE, Tile.STATE_INACTIVE, Tile.STATE_ACTIVE)) {
            tile.onClick()
            await("the tile to follow") {
                tile.qsTile.state == state && phone.agent.status(phone.now).paused == (state == Tile.STATE_ACTIVE)
            }
        }
        lockApp()

        tile.onClick()

        val opened = awaitValue("the app to open") { shadowOf(phone.app).nextStartedActivity }
        assertEquals(MainActivity.intentFor(phone.app, null).component, opened.component)
        assertTrue(phone.agent.status(phone.now).paused)
    }

    private fun lockApp() = phone.agent.run { setSettings(settings().copy(lockApp = true), phone.now) }

    private fun openPages() = phone.openApp().apply { await("the pages") { web.isVisible } }

    private fun openLockedPages(): Window {
        lockApp()
        return phone.openApp().apply {
            answerPrompt(isOwner = true)
            await("the pages") { web.isVisible }
        }
    }

    /** The form goes to the pages directly, so that its reply can be read after the activity has gone. */
    private fun backUp() = CoroutineScope(Dispatchers.Main).async {
        phone.app.pages.serve(PageRequest("/backup", BACKUP)).body.decodeToString()
    }

    private fun Deferred<String>.reply() = onMain { await() }

    private fun Window.answerPrompt(isOwner: Boolean) {
        val answer = awaitPrompt()
        assertFalse(web.isVisible)
        answer(isOwner)
    }

    private fun Window.answerPagesPrompt(isOwner: Boolean, stopsActivity: Boolean = promptIsAnActivity) {
        val answer = awaitPrompt()
        if (stopsActivity) controller.pause().stop().restart().resume()
        answer(isOwner)
    }

    private val promptIsAnActivity get() = Build.VERSION.SDK_INT < Build.VERSION_CODES.R

    /** Waits for the system's prompt, and gives the function that answers it. */
    private fun Window.awaitPrompt(): (isOwner: Boolean) -> Unit {
        if (promptIsAnActivity) {
            awaitStartedActivity()
            val request = shadowOf(activity).nextStartedActivityForResult.requestCode
            val results = activity.activityResultRegistry
            return { results.dispatchResult(request, if (it) RESULT_OK else RESULT_CANCELED, null) }
        }
        awaitValue("the prompt") { ShadowBiometricPrompt.getCurrentPrompt() }
        return ::answerBiometricPrompt
    }

    private fun answerBiometricPrompt(isOwner: Boolean) {
        if (isOwner) {
            ShadowBiometricPrompt.authenticateCurrentSessionSuccessfully()
        } else {
            ShadowBiometricPrompt.authenticateCurrentSessionWithError(BiometricPrompt.BIOMETRIC_ERROR_USER_CANCELED, "")
        }
    }
}
