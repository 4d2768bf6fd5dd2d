package org.thereabouts.app

import android.app.PendingIntent
import android.service.quicksettings.Tile
import android.service.quicksettings.TileService
import androidx.core.service.quicksettings.PendingIntentActivityWrapper
import androidx.core.service.quicksettings.TileServiceCompat
import kotlinx.coroutines.Job
import kotlinx.coroutines.launch
import org.thereabouts.android.text
import org.thereabouts.android.thereabouts
import org.thereabouts.core.Change
import org.thereabouts.core.Event

/** The quick-settings tile, lit while sharing is paused. It pauses a locked phone too, but does not resume one. */
class PauseTile : TileService() {
    private var showing: Job? = null

    override fun onStartListening() {
        showing?.cancel()
        showing = thereabouts.scope.launch {
            thereabouts.changes(Event.POLICY, Event.SETTINGS).collect { show(isPaused()) }
        }
    }

    override fun onStopListening() {
        showing?.cancel()
    }

    override fun onDestroy() {
        showing?.cancel()
        super.onDestroy()
    }

    override fun onClick() {
        thereabouts.scope.launch { if (isPaused()) unlockAndRun(::resume) else thereabouts.pause() }
    }

    private suspend fun isPaused() = thereabouts.attempt("read the status") { now -> status(now).paused } == true

    private suspend fun show(isPaused: Boolean) {
        val label = thereabouts.text("android-pause")
        val subtitle = thereabouts.text(if (isPaused) "android-tile-paused" else "android-tile-not-paused")
        val tile = qsTile ?: return
        tile.state = if (isPaused) Tile.STATE_ACTIVE else Tile.STATE_INACTIVE
        tile.label = label
        tile.subtitle = subtitle
        tile.updateTile()
    }

    /** Resumes sharing. If the app lock is on, or a restored backup has not been reviewed, it opens the app instead. */
    private fun resume() {
        thereabouts.scope.launch {
            val isResumed = thereabouts.attempt("resume") { now ->
                (!settings().lockApp && !status(now).restored).also { if (it) apply(Change.Resume, now) }
            }
            if (isResumed != true) openApp()
        }
    }

    private fun openApp() {
        val intent = MainActivity.intentFor(this, kind = null)
        val opening = PendingIntentActivityWrapper(this, 0, intent, PendingIntent.FLAG_UPDATE_CURRENT, false)
        TileServiceCompat.startActivityAndCollapse(this, opening)
    }
}
