package org.thereabouts.android.notices

import android.app.NotificationManager
import androidx.core.app.NotificationCompat
import kotlinx.coroutines.flow.conflate
import kotlinx.coroutines.flow.merge
import org.thereabouts.android.Thereabouts
import org.thereabouts.android.awake
import org.thereabouts.android.mail
import org.thereabouts.android.rules
import org.thereabouts.android.system
import org.thereabouts.android.text
import org.thereabouts.android.worded
import org.thereabouts.core.Event
import org.thereabouts.core.Notice
import org.thereabouts.core.NoticeAction
import org.thereabouts.core.NoticeKind
import org.thereabouts.wording.WordedNotice

private const val ID = 0x7e02

/** Shows the core's notices as notifications. */
internal class Notifier(private val thereabouts: Thereabouts) {
    private val context = thereabouts.context

    suspend fun run() = merge(thereabouts.changes(Event.LOG, Event.CONTACTS), thereabouts.logging.heartbeat.beats)
        .conflate()
        .collect { context.awake(::showNew) }

    suspend fun showNew() {
        val notices = thereabouts.attempt("take notices") { now -> mail { takeNotices(now) } }
        for (notice in notices.orEmpty()) {
            show(thereabouts.worded { it.notification(notice) })
        }
    }

    /** The core cannot raise this notice itself, because it may be the database that will not open. */
    suspend fun showStopped() {
        val notice = Notice(NoticeKind.Stalled, contact = null, count = 1u, actions = emptyList())
        show(thereabouts.worded { it.notification(notice).copy(text = it.text("android-stopped-text")) })
    }

    fun clearStopped() = dismiss(NoticeKind.Stalled)

    fun dismiss(kind: NoticeKind) = context.system<NotificationManager>().cancel(kind.tag, ID)

    /** Says, in the notice's own place, why its button did nothing, and offers that button again. */
    suspend fun showFailure(action: NoticeAction, reason: String) {
        val directory = thereabouts.attempt("look up a name") { rules { directory() } }
        val name = directory?.people?.entries?.find { it.value == action.contact }?.key
        val title = when (name) {
            null -> thereabouts.text("host-not-sent")
            else -> thereabouts.text("android-not-sent-to", mapOf("name" to name))
        }
        val notice = Notice(NoticeKind.Refused(action.contact), name, count = 1u, actions = listOf(action))
        show(thereabouts.worded { it.notification(notice).copy(title = title, text = reason) })
    }

    private suspend fun show(notice: WordedNotice) {
        val builder = thereabouts.worded { channelOf(notice.kind).builder(context, it) }
            .setContentTitle(notice.title)
            .setContentText(notice.text)
            .setStyle(NotificationCompat.BigTextStyle())
            .setContentIntent(thereabouts.opening(notice.kind))
            .setOnlyAlertOnce(notice.kind == NoticeKind.Stalled)
            .setAutoCancel(true)
        for (button in notice.buttons) {
            val intent = ButtonReceiver.share(context, button.action)
            val action = NotificationCompat.Action.Builder(0, button.label, intent)
            builder.addAction(action.setAuthenticationRequired(true).build())
        }
        context.show(notice.kind.tag, ID, builder.build())
    }

    private fun channelOf(kind: NoticeKind) = when (kind) {
        NoticeKind.Questions, NoticeKind.Suggestion -> Channel.QUESTIONS
        NoticeKind.Stalled -> Channel.PROBLEMS
        is NoticeKind.Refused, is NoticeKind.Answer, is NoticeKind.Compare, is NoticeKind.NewRelay -> Channel.CONTACTS
    }
}
