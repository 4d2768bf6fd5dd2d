package org.thereabouts.android.notices

import android.app.KeyguardManager
import android.app.PendingIntent
import android.content.BroadcastReceiver
import android.content.Context
import android.content.Intent
import kotlin.time.Duration.Companion.seconds
import org.thereabouts.android.Thereabouts
import org.thereabouts.android.handleAsync
import org.thereabouts.android.mail
import org.thereabouts.android.sensors.takeFreshFix
import org.thereabouts.android.system
import org.thereabouts.android.text
import org.thereabouts.android.worded
import org.thereabouts.core.AgentException
import org.thereabouts.core.NoticeAction
import org.thereabouts.core.NoticeKind

/** A broadcast must end within ten seconds. */
private val PATIENCE = 7.seconds

/** Does what the buttons of notifications say. */
internal class ButtonReceiver : BroadcastReceiver() {
    override fun onReceive(context: Context, intent: Intent) = handleAsync(context) {
        val contact = intent.getLongExtra(CONTACT, NOBODY)
        when (intent.action) {
            PAUSE -> pause()
            SEND_ONCE -> perform(NoticeAction.SendOnce(contact))
            SHARE_FOR_AN_HOUR -> perform(NoticeAction.ShareForAnHour(contact))
            STOP_TRIP -> perform(NoticeAction.StopTrip)
            CALL_OFF -> perform(NoticeAction.CallOff)
            ACKNOWLEDGE -> perform(NoticeAction.Acknowledge(contact))
        }
    }

    private suspend fun Thereabouts.perform(action: NoticeAction) {
        val notifier = Notifier(this)
        // From Android 12 on, the system has the phone unlocked first.
        if (context.system<KeyguardManager>().isDeviceLocked) {
            return notifier.showFailure(action, text("android-unlock-first"))
        }
        // Dismiss the notification first, so that its button is not pressed again during the wait for a fix.
        if (action.noticeKind is NoticeKind.Refused) notifier.dismiss(action.noticeKind)
        // "Send once" needs a fresh position now. For a share, the relay loop asks for a fix itself.
        if (action is NoticeAction.SendOnce) takeFreshFix(PATIENCE)
        try {
            call { now -> mail { actOn(action, now) } }
            if (action is NoticeAction.Acknowledge) notifier.dismiss(action.noticeKind)
            // The phone may sleep as soon as the broadcast ends.
            wakeRelayLoop()
        } catch (error: AgentException) {
            notifier.showFailure(action, worded { it.error(error) })
        }
    }

    companion object {
        private const val PAUSE = "pause"
        private const val SEND_ONCE = "send-once"
        private const val SHARE_FOR_AN_HOUR = "share-for-an-hour"
        private const val STOP_TRIP = "stop-trip"
        private const val CALL_OFF = "call-off"
        private const val ACKNOWLEDGE = "acknowledge"
        private const val CONTACT = "contact"

        /** No contact has this id, so the core refuses it. */
        private const val NOBODY = -1L

        fun pause(context: Context) = pending(context, Intent(PAUSE))

        fun act(context: Context, action: NoticeAction): PendingIntent {
            val intent = when (action) {
                is NoticeAction.SendOnce -> Intent(SEND_ONCE).putExtra(CONTACT, action.contact)
                is NoticeAction.ShareForAnHour -> Intent(SHARE_FOR_AN_HOUR).putExtra(CONTACT, action.contact)
                is NoticeAction.Acknowledge -> Intent(ACKNOWLEDGE).putExtra(CONTACT, action.contact)
                NoticeAction.StopTrip -> Intent(STOP_TRIP)
                NoticeAction.CallOff -> Intent(CALL_OFF)
            }
            // Extras do not tell PendingIntents apart, and one contact's button must never act for another.
            return pending(context, intent.setIdentifier(action.noticeKind.tag))
        }

        private fun pending(context: Context, intent: Intent): PendingIntent {
            intent.setClass(context, ButtonReceiver::class.java)
            return PendingIntent.getBroadcast(context, 0, intent, PendingIntent.FLAG_IMMUTABLE)
        }
    }
}

/** The kind of notice that has this button. */
internal val NoticeAction.noticeKind: NoticeKind
    get() = when (this) {
        is NoticeAction.SendOnce -> NoticeKind.Refused(contact)
        is NoticeAction.ShareForAnHour -> NoticeKind.Refused(contact)
        is NoticeAction.Acknowledge -> NoticeKind.TheirCall(contact)
        NoticeAction.StopTrip -> NoticeKind.OwnTrip
        NoticeAction.CallOff -> NoticeKind.OwnCall
    }
