package org.thereabouts.android.notices

import android.app.Notification
import android.app.NotificationChannel
import android.app.NotificationManager
import android.app.PendingIntent
import android.content.Context
import android.media.AudioAttributes
import android.provider.Settings
import androidx.core.app.NotificationCompat
import org.thereabouts.android.R
import org.thereabouts.android.Thereabouts
import org.thereabouts.android.languageChanges
import org.thereabouts.android.system
import org.thereabouts.android.worded
import org.thereabouts.core.NoticeKind
import org.thereabouts.wording.Wording

/** The kinds of notification that the owner can tune apart in the system's settings. */
internal enum class Channel(private val id: String, private val nameId: String, private val importance: Int) {
    LOGGING("thereabouts.logging", "android-channel-logging", NotificationManager.IMPORTANCE_LOW),
    CONTACTS("thereabouts.contacts", "android-channel-contacts", NotificationManager.IMPORTANCE_DEFAULT),
    QUESTIONS("thereabouts.questions", "android-channel-questions", NotificationManager.IMPORTANCE_DEFAULT),
    ALARMS("thereabouts.alarms", "android-channel-alarms", NotificationManager.IMPORTANCE_HIGH),
    ONGOING("thereabouts.ongoing", "android-channel-ongoing", NotificationManager.IMPORTANCE_LOW),
    PROBLEMS("thereabouts.problems", "android-channel-problems", NotificationManager.IMPORTANCE_DEFAULT);

    /** Creates the channel, or renames it. What the owner has set for it stays. */
    fun register(context: Context, wording: Wording) {
        val channel = NotificationChannel(id, wording.text(nameId), importance)
        channel.setShowBadge(this != LOGGING)
        if (this == ALARMS) channel.soundLikeAnAlarm()
        context.system<NotificationManager>().createNotificationChannel(channel)
    }

    fun isBlocked(context: Context) = context.system<NotificationManager>().getNotificationChannel(id)?.importance ==
        NotificationManager.IMPORTANCE_NONE

    fun builder(context: Context, wording: Wording): NotificationCompat.Builder {
        register(context, wording)
        return NotificationCompat.Builder(context, id).setSmallIcon(R.drawable.thereabouts_icon)
    }
}

/** An alarm has a volume of its own, which silencing the ringer leaves alone. */
private fun NotificationChannel.soundLikeAnAlarm() {
    val attributes = AudioAttributes.Builder()
        .setUsage(AudioAttributes.USAGE_ALARM)
        .setContentType(AudioAttributes.CONTENT_TYPE_SONIFICATION)
        .build()
    setSound(Settings.System.DEFAULT_ALARM_ALERT_URI, attributes)
    enableVibration(true)
}

/** The system stores the channels' names, so they have to be given again in each new language. */
internal suspend fun Thereabouts.keepChannelsNamed() = languageChanges().collect {
    worded { wording -> Channel.entries.forEach { it.register(context, wording) } }
}

/** Without the permission, the system drops the notification. The app's first screen shows the same news. */
internal fun Context.show(tag: String?, id: Int, notification: Notification) =
    system<NotificationManager>().notify(tag, id, notification)

/** Intents that differ only in their extras would share one PendingIntent, so each gets an identifier. */
internal suspend fun Thereabouts.opening(kind: NoticeKind?): PendingIntent {
    val intent = screenFor(kind).setIdentifier(kind?.tag)
    val flags = PendingIntent.FLAG_IMMUTABLE or PendingIntent.FLAG_UPDATE_CURRENT
    return PendingIntent.getActivity(context, 0, intent, flags)
}

/** Notices about the same thing share a tag, so that one replaces another. It has a contact's id, and no name. */
internal val NoticeKind.tag: String
    get() = when (this) {
        NoticeKind.Questions -> "questions"
        NoticeKind.Suggestion -> "suggestion"
        NoticeKind.Stalled -> "stalled"
        is NoticeKind.Refused -> "refused-$contact"
        is NoticeKind.Answer -> "answer-$contact"
        is NoticeKind.Compare -> "compare-$contact"
        is NoticeKind.NewRelay -> "relay-$contact"
        is NoticeKind.OtherPhone -> "other-phone-$contact"
        is NoticeKind.Crossing -> "crossing-$contact"
        is NoticeKind.TheirTrip -> "trip-$contact"
        is NoticeKind.TheirCall -> "call-$contact"
        is NoticeKind.Proposal -> "proposal-$contact"
        is NoticeKind.TripProposal -> "trip-proposal-$contact"
        is NoticeKind.Overdue -> "overdue-$contact-${deadline.epochSecond}"
        is NoticeKind.LowBattery -> "battery-$contact"
        is NoticeKind.Introduction -> "introduction-$contact"
        NoticeKind.HideHere -> "hide-here"
        NoticeKind.OwnTrip -> "own-trip"
        NoticeKind.OwnCall -> "own-call"
    }
