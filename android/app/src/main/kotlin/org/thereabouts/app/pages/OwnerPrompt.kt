package org.thereabouts.app.pages

import android.os.Looper
import androidx.lifecycle.DefaultLifecycleObserver
import androidx.lifecycle.Lifecycle
import androidx.lifecycle.LifecycleOwner
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.runBlocking
import org.thereabouts.screens.OwnerCheck

/** Passes the pages' check of the owner to the activity that is in front, since only an activity can show a prompt. */
internal class OwnerPrompt : OwnerCheck {
    /** Only the main thread touches this. */
    private var ask: (suspend () -> Boolean)? = null

    /** Has [confirmOwner] answer while [lifecycle] is resumed. The pages outlive the activity, and must not keep it. */
    fun answerWith(lifecycle: Lifecycle, confirmOwner: suspend () -> Boolean) = lifecycle.addObserver(
        object : DefaultLifecycleObserver {
            override fun onResume(owner: LifecycleOwner) {
                ask = confirmOwner
            }

            override fun onPause(owner: LifecycleOwner) {
                if (ask === confirmOwner) ask = null
            }
        }
    )

    override fun isOwner(): Boolean {
        // The prompt needs the main thread, so waiting for it there would never end.
        if (Looper.getMainLooper().isCurrentThread) return false
        return runBlocking(Dispatchers.Main) { ask?.invoke() == true }
    }
}
