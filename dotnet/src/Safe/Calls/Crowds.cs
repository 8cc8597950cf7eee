#nullable enable
using Segcast.Raw;

namespace Segcast.Safe
{
    // The raw observers and targets of a call.
    internal unsafe struct Crowds
    {
        public int Observers, Targets;
        private segcast_agents observers, targets;

        // A crowd that looks at itself, or at no agents.
        public static void Bind(Crowds* crowds, in Agents observers, ref Binder binder, Call* call)
        {
            call->Observers = &crowds->observers;
            crowds->Targets = crowds->Observers = observers.Bind(ref binder, call->Observers);
        }

        public static void Bind(Crowds* crowds, in Agents observers, in Agents targets,
            bool mutual, ref Binder binder, Call* call)
        {
            Bind(crowds, observers, ref binder, call);
            if (!mutual)
            {
                call->Targets = &crowds->targets;
                crowds->Targets = targets.Bind(ref binder, call->Targets);
            }
        }
    }
}
