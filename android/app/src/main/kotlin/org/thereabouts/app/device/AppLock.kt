package org.thereabouts.app.device

import android.app.Activity
import android.app.KeyguardManager
import android.hardware.biometrics.BiometricManager.Authenticators
import android.hardware.biometrics.BiometricPrompt
import android.os.Build
import android.os.CancellationSignal
import android.view.View
import androidx.activity.ComponentActivity
import androidx.activity.result.contract.ActivityResultContracts.StartActivityForResult
import androidx.annotation.RequiresApi
import androidx.core.content.getSystemService
import androidx.core.view.isInvisible
import androidx.lifecycle.Lifecycle
import androidx.lifecycle.lifecycleScope
import kotlin.coroutines.resume
import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.Deferred
import kotlinx.coroutines.async
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.launch
import kotlinx.coroutines.suspendCancellableCoroutine
import org.thereabouts.android.text
import org.thereabouts.android.thereabouts

/**
 * Keeps [content] out of sight, each time that the app is opened, until the phone's own lock has been passed. It also
 * asks for that lock on the pages' behalf.
 */
internal class AppLock(private val activity: ComponentActivity, private val content: View) {
    private var confirmation: Deferred<Boolean>? = null
    private var keyguardAnswer: CompletableDeferred<Boolean>? = null
    private val keyguard = activity.registerForActivityResult(StartActivityForResult()) {
        keyguardAnswer?.complete(it.resultCode == Activity.RESULT_OK)
    }

    fun guard() {
        content.isInvisible = true
        activity.lifecycleScope.launch {
            // A prompt for a backup or the like can stop the activity. Passing it unlocks the app too. Otherwise the
            // owner may have walked away from the open prompt, so the app locks as after any other stop.
            while (confirmation?.isPassed() == true || isAdmitted()) {
                // On Android 10 the prompt is an activity that stops this one.
                awaitStarted(true)
                content.isInvisible = false
                awaitStarted(false)
                content.isInvisible = true
            }
            activity.finish()
        }
    }

    /** Asks for the phone's lock, whether or not the app is set to lock. It is false if no prompt can be shown now. */
    suspend fun confirmOwner(): Boolean {
        val isInFront = activity.lifecycle.currentState == Lifecycle.State.RESUMED && !content.isInvisible
        if (!isInFront || confirmation != null) return false
        // The activity's scope ends the wait if the activity is destroyed under the prompt.
        val asking = activity.lifecycleScope.async { authenticate() }
        confirmation = asking
        try {
            return asking.isPassed()
        } finally {
            confirmation = null
        }
    }

    /** A prompt that was cancelled, or that threw, has not been passed. */
    private suspend fun Deferred<Boolean>.isPassed(): Boolean {
        join()
        return !isCancelled && await()
    }

    private suspend fun isAdmitted(): Boolean {
        awaitStarted(true)
        // If the settings cannot be read, assume that the lock is on.
        val isWanted = activity.thereabouts.attempt("read the settings") { settings().lockApp } != false
        return !isWanted || !DeviceState(activity).canLock || authenticate()
    }

    private suspend fun awaitStarted(isStarted: Boolean) {
        activity.lifecycle.currentStateFlow.first { it.isAtLeast(Lifecycle.State.STARTED) == isStarted }
    }

    private suspend fun authenticate(): Boolean {
        val title = activity.thereabouts.text("host-unlock-prompt")
        return if (Build.VERSION.SDK_INT >= Build.VERSION_CODES.R) askByPrompt(title) else askByKeyguard(title)
    }

    /** Android 10's BiometricPrompt fails on a phone without a sensor, which would lock the owner out. */
    private suspend fun askByKeyguard(title: String): Boolean {
        @Suppress("DEPRECATION")
        val intent = activity.getSystemService<KeyguardManager>()?.createConfirmDeviceCredentialIntent(title, null)
        val answer = CompletableDeferred<Boolean>().also { keyguardAnswer = it }
        keyguard.launch(intent ?: return false)
        return answer.await()
    }

    @RequiresApi(Build.VERSION_CODES.R)
    private suspend fun askByPrompt(title: String): Boolean = suspendCancellableCoroutine { continuation ->
        val callback = object : BiometricPrompt.AuthenticationCallback() {
            override fun onAuthenticationSucceeded(result: BiometricPrompt.AuthenticationResult?) = end(true)

            override fun onAuthenticationError(code: Int, message: CharSequence?) = end(false)

            private fun end(isPassed: Boolean) {
                if (continuation.isActive) continuation.resume(isPassed)
            }
        }
        val cancellation = CancellationSignal()
        continuation.invokeOnCancellation { cancellation.cancel() }
        BiometricPrompt.Builder(activity)
            .setTitle(title)
            .setAllowedAuthenticators(Authenticators.BIOMETRIC_WEAK or Authenticators.DEVICE_CREDENTIAL)
            .build()
            .authenticate(cancellation, activity.mainExecutor, callback)
    }
}
